//! Parses scripts, and answers the questions that need their syntax tree.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{
    AST, ASTFlags, ASTNode, Engine, Expr, ImmutableString, OptimizationLevel, ParseError, Position,
    Stmt, Token,
};

use super::captures::Captures;
use super::instrument::instrument;
use super::links;
use crate::analysis::reference::Variable;
use crate::script::running::Purpose;
use crate::script::{limits, printing};

/// These limits bound the time and the stack that parsing takes.
const MAX_FUNCTIONS: usize = 1_000;
pub(super) const MAX_VARIABLES: usize = 250;
/// In the parser's levels, of which a block takes about three and a bracket two.
const MAX_CODE_DEPTH: usize = 128;

thread_local! {
    static PARSER: Engine = parser();
}

/// A script that is ready to run.
pub(crate) struct Compiled {
    pub ast: AST,
    /// The names of the constants at its top.
    pub constants: Vec<ImmutableString>,
    pub captures: Captures,
    pub purposes: BTreeMap<Position, Purpose>,
}

impl Compiled {
    /// Its plain calls of the functions in `aliased` go to their [`alias`](super::alias).
    pub fn new(text: &str, aliased: &BTreeSet<(String, usize)>) -> Result<Self, ParseError> {
        let ast = parse(text)?;
        let constant = |statement: &Stmt| match statement {
            Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                Some(variable.0.name.clone())
            }
            _ => None,
        };
        let constants = ast.statements().iter().filter_map(constant).collect();
        Ok(Self {
            ast: instrument(&ast, aliased),
            constants,
            captures: Captures::of(&ast),
            purposes: links::purposes(&ast, aliased),
        })
    }
}

/// The variables that a script uses without having made them.
pub(crate) fn free_variables(text: &str) -> Result<Vec<Variable>, ParseError> {
    limits::with_room(|| {
        let mut ast = parse(text)?;
        // What a closure takes from outside is also named where the closure is made.
        ast.retain_functions(|_, _, name, _| !name.contains('$'));
        let mut free = Vec::new();
        ast.walk(&mut |path| {
            if let Some(ASTNode::Expr(Expr::Variable(variable, _, position))) = path.last()
                && variable.0.is_none()
            {
                free.push((variable.1.to_string(), *position));
            }
            true
        });
        Ok(free)
    })
}

pub(crate) fn is_identifier(name: &str) -> bool {
    rhai::is_valid_identifier(name)
}

pub(super) fn parse(text: &str) -> Result<AST, ParseError> {
    // One space for one character keeps the columns right.
    let is_odd_space =
        |letter: char| !letter.is_ascii() && letter.is_whitespace() || letter == '\u{feff}';
    limits::with_room(|| PARSER.with(|parser| parser.compile(text.replace(is_odd_space, " "))))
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
