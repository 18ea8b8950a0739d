//! The Rhai interpreter as every file gets it: its library, its limits and nothing that leaves.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, Engine, FuncInfo, Module, OptimizationLevel, ParseError, Token};

use super::{api, explain, printing, taps, watchdog};
use crate::base::{Diagnostic, Source};
use crate::tr;

/// In bytes. These limits bound the time and the stack that parsing takes.
pub(super) const MAX_FILE_LENGTH: usize = 200_000;
const MAX_FUNCTIONS: usize = 1_000;
const MAX_VARIABLES: usize = 250;
/// In the parser's levels, of which a block takes about three and a bracket two.
const MAX_CODE_DEPTH: usize = 128;

thread_local! {
    static STANDARD: Rc<Module> = Rc::new(watchdog::library::module());
    static PARSER: Engine = parser();
    static BUILT_IN: Rc<BTreeSet<(String, usize)>> = {
        let mut engine = Engine::new_raw();
        engine.register_global_module(STANDARD.with(Rc::clone));
        let shape = |function: FuncInfo| Some((function.metadata.name.to_string(), function.metadata.num_params));
        Rc::new(engine.collect_fn_metadata(None, shape, true).into_iter().collect())
    };
}

/// An engine to run scripts with `own` added. Where `own` has a function that is built in, the
/// built-in wins.
pub(super) fn new(own: &[Rc<Module>]) -> Engine {
    let mut engine = Engine::new_raw();
    // The module that is registered last is searched first.
    for module in own.iter().cloned().chain([STANDARD.with(Rc::clone), api::module()]) {
        engine.register_global_module(module);
    }
    engine.set_fail_on_invalid_map_property(true);
    // The watchdog counts calls across files. This only bounds the library calling itself.
    engine.set_max_call_levels(4 * watchdog::MAX_CALLS).set_max_variables(2 * MAX_VARIABLES);
    engine.on_progress(|_| watchdog::tick());
    // A call that fails costs a search and a message, which a script can repeat inside `try`.
    #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
    engine.on_missing_function(|_, _, _, _| {
        watchdog::charge_later(20);
        Ok(None)
    });
    taps::serve(&mut engine);
    engine
}

/// The functions of Rhai's library, each with its number of parameters.
pub(super) fn built_in() -> Rc<BTreeSet<(String, usize)>> {
    BUILT_IN.with(Rc::clone)
}

/// The script as it is written. It needs its [`taps`] before it runs.
pub(super) fn parse(source: &Source) -> Result<AST, Diagnostic> {
    if source.text.len() > MAX_FILE_LENGTH {
        let message = tr!(
            "This file is too long for a script, which can have {most} bytes.",
            most = MAX_FILE_LENGTH
        );
        return Err(Diagnostic::in_file(&source.name, message));
    }
    parse_text(&source.text).map_err(|error| explain::syntax(source, &error))
}

pub(super) fn parse_text(text: &str) -> Result<AST, ParseError> {
    // One space for one character keeps the columns right.
    let is_odd_space =
        |letter: char| !letter.is_ascii() && letter.is_whitespace() || letter == '\u{feff}';
    watchdog::with_room(|| PARSER.with(|parser| parser.compile(text.replace(is_odd_space, " "))))
}

#[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    // Optimising would move code away from the lines that errors and traces name.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(MAX_CODE_DEPTH, MAX_CODE_DEPTH).set_max_functions(MAX_FUNCTIONS);
    engine.on_def_var(|_, _, context| Ok(context.scope().len() < MAX_VARIABLES));
    engine.disable_symbol("eval").disable_symbol("import").disable_symbol("export");
    engine.on_parse_token(|token, _, _| match &token {
        Token::Identifier(name) | Token::Reserved(name)
            if matches!(name.as_str(), "print" | "debug") =>
        {
            Token::Identifier(Box::new(printing::FUNCTION.into()))
        }
        _ => token,
    });
    engine
}
