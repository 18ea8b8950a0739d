//! What scripts hold in place of the game and its things, so that a change to one is a change.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use rhai::Dynamic;

use super::fault::Fault;
use super::file::File;
use super::{Outcome, Program};
use crate::game::{Cause, Game, Screen, Subject, ThingId, View};
use crate::tr;

#[derive(Clone)]
pub(super) struct GameHandle(Rc<Live>);

struct Live {
    game: RefCell<Game>,
    program: Program,
    read_only: bool,
}

#[derive(Clone)]
pub(super) struct ThingHandle {
    pub game: GameHandle,
    pub id: ThingId,
}

#[derive(Clone)]
pub(super) struct ViewHandle {
    pub view: Rc<RefCell<View>>,
    pub screen: Screen,
    pub game: GameHandle,
}

pub(super) fn is_handle(value: &Dynamic) -> bool {
    value.is::<GameHandle>() || value.is::<ThingHandle>() || value.is::<ViewHandle>()
}

impl GameHandle {
    pub fn new(program: &Program, game: Game) -> Self {
        Self(Rc::new(Live { game: RefCell::new(game), program: program.clone(), read_only: false }))
    }

    pub fn read_only(program: &Program, game: Game) -> Self {
        Self(Rc::new(Live { game: RefCell::new(game), program: program.clone(), read_only: true }))
    }

    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// Never keep this while a script runs or a value is converted.
    pub fn read(&self) -> Ref<'_, Game> {
        self.0.game.borrow()
    }

    /// Never keep this while a script runs or a value is converted.
    pub fn change(&self) -> Outcome<RefMut<'_, Game>> {
        if self.0.read_only {
            let hint =
                tr!("Make the change in a hook such as `on_turn`, or try it on `game.copy()`.");
            return Err(Fault::new(tr!("`draw` can read the game but not change it."))
                .with_hint(hint)
                .into());
        }
        Ok(self.0.game.borrow_mut())
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Notes that `line` of the running file has changed something.
pub(super) fn blame(game: &mut Game, subject: Subject, field: Option<Arc<str>>, line: usize) {
    if let Some(file) = File::running() {
        let cause = Cause {
            file: file.name.clone(),
            line,
            turn: game.turns.count,
            field: field.unwrap_or_default(),
        };
        game.causes.note(subject, cause);
    }
}
