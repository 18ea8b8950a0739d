//! The functions that scripts can call. Each is registered together with its documentation.

mod app;
mod board;
mod call;
mod chance;
mod drawing;
mod effects;
mod fields;
mod lists;
mod panel;
mod turns;

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Dynamic, Module};

pub(crate) use board::cells_of_rows;
pub(crate) use call::{Call, Given};
pub(crate) use fields::{SEAT, fields_in};

use super::dialect::register;
use super::error::{Outcome, fail};
use super::handles::{GameHandle, ThingHandle, ViewHandle};
use crate::analysis::reference::{Entry, split_signature};
use crate::tr;

/// The body of a function, a getter or a setter. A setter's value is its parameter 0.
pub(crate) type Body = fn(&Call) -> Outcome;

/// Functions with their entries in the reference.
#[derive(Default)]
pub(crate) struct Api {
    pub module: Rc<Module>,
    pub entries: Vec<Entry>,
    group: &'static str,
}

thread_local! {
    static API: Rc<Api> = {
        let mut api = Api::default();
        fields::add_around(&mut api);
        board::add(&mut api);
        fields::add(&mut api);
        turns::add(&mut api);
        chance::add(&mut api);
        effects::add(&mut api);
        app::add(&mut api);
        panel::add(&mut api);
        drawing::add(&mut api);
        Rc::new(api)
    };
}

/// The functions that every file can call.
pub(crate) fn standard() -> Rc<Api> {
    API.with(Rc::clone)
}

/// The names that every game has after its dot, without brackets.
pub(crate) fn game_properties<'a>() -> Vec<&'a str> {
    let name =
        |entry: &Entry| entry.signature.strip_prefix("game.").filter(|name| !name.contains('('));
    API.with(|api| api.entries.iter().filter_map(name).collect::<Vec<&'static str>>())
}

impl Api {
    /// The module, for functions that need more than a signature. No engine has it yet.
    pub fn module_mut(&mut self) -> &mut Module {
        Rc::make_mut(&mut self.module)
    }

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
            None => fail(tr!("`{name}` can be read but not changed.", name = signature)),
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
            _ => None,
        };
        let types: Vec<_> =
            receiver.into_iter().chain(vec![TypeId::of::<Dynamic>(); parameters]).collect();
        let first = usize::from(receiver.is_some());
        register(self.module_mut(), name, &types, move |line, arguments| {
            body(&Call { signature, line, arguments, first })
        });
    }
}
