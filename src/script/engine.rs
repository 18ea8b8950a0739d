//! The Rhai interpreter as every file gets it: its library, its limits and nothing that leaves.

use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{Engine, Module, OptimizationLevel, Token};

use super::{api, printing, watchdog};

thread_local! {
    static LIBRARY: [Rc<Module>; 2] = [standard_library(), api::module()];
}

fn standard_library() -> Rc<Module> {
    let mut module = Module::new();
    StandardPackage::init(&mut module);
    // Otherwise Rhai searches for them one by one on each first call.
    module.register_lazy_functions();
    module.build_index();
    Rc::new(module)
}

/// An engine with `own` added. Where `own` has a function that is built in, the built-in wins.
pub(super) fn new(own: &[Rc<Module>]) -> Engine {
    let mut engine = Engine::new_raw();
    // The module that is registered last is searched first.
    for module in own.iter().cloned().chain(LIBRARY.with(Clone::clone)) {
        engine.register_global_module(module);
    }
    // Optimising would move code away from the lines that errors and traces name.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fail_on_invalid_map_property(true);
    engine.set_max_call_levels(100).set_max_expr_depths(128, 128);
    engine.disable_symbol("eval").disable_symbol("import");
    engine.on_progress(|_| watchdog::tick());
    #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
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
