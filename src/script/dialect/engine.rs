//! The Rhai interpreter as every file gets it: its library, its limits and nothing that leaves.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::plugin::RhaiFunc;
use rhai::{Dynamic, Engine, EvalContext, FuncInfo, FuncRegistration, Module, NativeCallContext};

use super::parser::MAX_VARIABLES;
use super::{intrinsics, numbers};
use crate::script::error::Outcome;
use crate::script::limits;

thread_local! {
    static STANDARD: Rc<Module> = Rc::new(super::library::module());
    static BUILT_IN: Rc<BTreeSet<(String, usize)>> = {
        let mut engine = Engine::new_raw();
        engine.register_global_module(library());
        let shape = |function: FuncInfo| Some((function.metadata.name.to_string(), function.metadata.num_params));
        Rc::new(engine.collect_fn_metadata(None, shape, true).into_iter().collect())
    };
}

/// Rhai's standard library, as scripts get it.
pub(crate) fn library() -> Rc<Module> {
    STANDARD.with(Rc::clone)
}

/// An engine with these modules. Where two have the same function, the later one wins.
pub(crate) fn engine(modules: Vec<Rc<Module>>) -> Engine {
    let mut engine = Engine::new_raw();
    for module in modules {
        engine.register_global_module(module);
    }
    engine.set_fail_on_invalid_map_property(true);
    // The watchdog counts calls across files. This only bounds the library calling itself.
    engine.set_max_call_levels(4 * limits::MAX_CALLS).set_max_variables(2 * MAX_VARIABLES);
    engine.on_progress(|_| limits::tick());
    on_closure(&mut engine, |_, _| None);
    intrinsics::serve(&mut engine);
    engine
}

/// Asks `run` to run a closure that the engine does not find. Rhai looks for a closure only in the
/// script that calls it, and not in the one that has made it.
pub(crate) fn on_closure(
    engine: &mut Engine,
    run: impl Fn(&str, &[&mut Dynamic]) -> Option<Outcome> + 'static,
) {
    #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
    engine.on_missing_function(move |name, given, _, mut context| {
        // A call that fails costs a search and a message, which a script can repeat inside `try`.
        limits::charge_later(20);
        if name.starts_with("anon$") {
            return run(name, given).transpose();
        }
        Ok(numbers::retry(name, given, &mut context))
    });
}

/// The functions of Rhai's library, each with its number of parameters.
pub(crate) fn built_in() -> Rc<BTreeSet<(String, usize)>> {
    BUILT_IN.with(Rc::clone)
}

/// Asks `resolve` for each variable before Rhai looks it up.
pub(crate) fn on_variable(
    engine: &mut Engine,
    resolve: impl Fn(&str, &EvalContext) -> Outcome<Option<Dynamic>> + 'static,
) {
    #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
    engine.on_var(move |name, _, context| resolve(name, &context));
}

/// A constant of the file whose top level is running, if that has come so far.
pub(crate) fn constant_so_far(context: &EvalContext, name: &str) -> Option<Dynamic> {
    context.global_runtime_state().constants.as_ref()?.borrow().get(name).cloned()
}

/// Adds a function that gets its line and its arguments as they are.
///
/// It counts as pure, so that it works on a handle in a constant and Rhai writes nothing back.
pub(crate) fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    body: impl Fn(usize, &mut [&mut Dynamic]) -> Outcome + 'static,
) {
    register_with_context(module, name, types, move |context, arguments| {
        body(context.call_position().line().unwrap_or(0), arguments)
    });
}

/// The same for a function that needs more of its call than the line.
pub(crate) fn register_with_context(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    body: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> Outcome + 'static,
) {
    let function = RhaiFunc::Pure {
        func: Rc::new(move |context, arguments| {
            body(&context.expect("`has_context` is set"), arguments)
        }),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}
