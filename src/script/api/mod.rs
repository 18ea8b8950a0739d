//! The functions that scripts can call. Each is registered together with its documentation.

mod board;
mod call;
mod drawing;
mod fields;
mod frameworks;
mod outside;
mod panel;

use std::any::TypeId;
use std::rc::Rc;

use rhai::plugin::RhaiFunc;
use rhai::{Dynamic, FuncRegistration, Module};

pub(super) use board::cells_of_rows;
pub(super) use call::{Call, Given};
pub(super) use fields::fields_in;

use super::Outcome;
use super::handles::{GameHandle, ThingHandle, ViewHandle};
use super::reference::Entry;
use super::rule::Around;

/// The body of a function, a getter or a setter. A setter's value is its parameter 0.
pub(super) type Body = fn(&Call) -> Outcome;

/// Functions with their entries in the reference.
#[derive(Default)]
pub(super) struct Api {
    pub module: Module,
    pub entries: Vec<Entry>,
    group: &'static str,
}

thread_local! {
    static API: (Rc<Module>, Vec<Entry>) = {
        let mut api = Api::default();
        fields::add_around(&mut api);
        board::add(&mut api);
        fields::add(&mut api);
        frameworks::add(&mut api);
        outside::add(&mut api);
        panel::add(&mut api);
        drawing::add(&mut api);
        (Rc::new(api.module), api.entries)
    };
}

pub(super) fn module() -> Rc<Module> {
    API.with(|(module, _)| module.clone())
}

pub(super) fn entries() -> Vec<Entry> {
    API.with(|(_, entries)| entries.clone())
}

/// The names that every game has after its dot, without brackets.
pub(super) fn game_properties() -> Vec<&'static str> {
    let name =
        |entry: &Entry| entry.signature.strip_prefix("game.").filter(|name| !name.contains('('));
    API.with(|(_, entries)| entries.iter().filter_map(name).collect())
}

pub(super) fn is_game_property(name: &str) -> bool {
    game_properties().contains(&name)
}

/// `game.cell(x, y)` gives `cell` and its parameters.
pub(super) fn split_signature(signature: &str) -> (&str, Vec<&str>) {
    let (head, parameters) = signature.split_once('(').unwrap_or((signature, ""));
    let parameters = parameters.trim_end().trim_end_matches(')').split(',').map(str::trim);
    (
        head.rsplit('.').next().unwrap_or(head).trim(),
        parameters.filter(|name| !name.is_empty()).collect(),
    )
}

/// Adds a function that gets its line and its arguments as they are.
///
/// It counts as pure, so that it works on a handle in a constant and Rhai writes nothing back.
pub(super) fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    body: impl Fn(usize, &mut [&mut Dynamic]) -> Outcome + 'static,
) {
    let function = RhaiFunc::Pure {
        func: Rc::new(move |context, arguments| {
            body(context.and_then(|context| context.call_position().line()).unwrap_or(0), arguments)
        }),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

impl Api {
    /// Starts a section of the reference.
    pub fn group(&mut self, group: &'static str) {
        self.group = group;
    }

    /// Only adds an entry to the reference.
    pub fn describe(&mut self, signature: &'static str, doc: &'static str) {
        self.entries.push(Entry { group: self.group, signature, doc });
    }

    /// Adds a function such as `game.cell(x, y)`. Parameters that end in `?` can be left out.
    pub fn function(&mut self, signature: &'static str, doc: &'static str, body: Body) {
        self.describe(signature, doc);
        let (name, parameters) = split_signature(signature);
        let required = parameters.iter().filter(|name| !name.ends_with('?')).count();
        for count in required..=parameters.len() {
            self.add(name, signature, count, body);
        }
    }

    /// Adds a property such as `game.energy`. Without `set`, it cannot be changed.
    pub fn property(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        get: Body,
        set: Option<Body>,
    ) {
        self.describe(signature, doc);
        let (name, _) = split_signature(signature);
        self.add(&format!("get${name}"), signature, 0, get);
        self.add(&format!("set${name}"), signature, 1, move |call| match set {
            // Rhai assigns a value back after any method call on it, as in `game.phase.len()`.
            _ if fields::equal(&get(call)?, call.value(0))? => Ok(Dynamic::UNIT),
            Some(set) => set(call),
            None => super::fault::fail(crate::tr!(
                "`{name}` can be read but not changed.",
                name = signature
            )),
        });
    }

    fn add(
        &mut self,
        name: &str,
        signature: &'static str,
        parameters: usize,
        body: impl Fn(&Call) -> Outcome + 'static,
    ) {
        let receiver = match signature.split_once('.') {
            Some(("game", _)) => Some(TypeId::of::<GameHandle>()),
            Some(("view", _)) => Some(TypeId::of::<ViewHandle>()),
            Some(("thing", _)) => Some(TypeId::of::<ThingHandle>()),
            Some(("around", _)) => Some(TypeId::of::<Around>()),
            _ => None,
        };
        let types: Vec<_> =
            receiver.into_iter().chain(vec![TypeId::of::<Dynamic>(); parameters]).collect();
        let first = usize::from(receiver.is_some());
        register(&mut self.module, name, &types, move |line, arguments| {
            body(&Call::new(signature, line, arguments, first))
        });
    }
}
