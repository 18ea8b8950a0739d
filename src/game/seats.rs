//! A game that several play, each at a screen of their own.

use serde::{Deserialize, Serialize};

use super::{Drawing, Game, View, Widget};

/// The number of no seat. A spectator has it, and what happens under it is for everybody.
pub const NO_SEAT: usize = 0;

/// What each player of a match has to themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    tool: String,
    message: String,
    messages_said: u64,
}

impl Game {
    pub fn is_match(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Makes it a match of so many players. Each begins with the game's tool.
    pub fn set_seats(&mut self, count: usize) {
        if count != self.seats.len() {
            self.seats.resize(count, Seat { tool: self.tool.clone(), ..Seat::default() });
            self.turns.players = count.max(1) as i64;
        }
    }

    /// Takes over the seats of the game that it replaces, with empty hands.
    pub fn keep_seats_of(&mut self, old: &Self) {
        self.set_seats(old.seats.len());
        self.seat = old.seat;
        for (seat, old) in self.seats.iter_mut().zip(&old.seats) {
            seat.messages_said = old.messages_said;
        }
    }

    fn own_seat(&self) -> Option<&Seat> {
        self.seats.get(self.seat.checked_sub(1)?)
    }

    /// The seat whose input is being played, or else all of them.
    fn addressed_seats(&mut self) -> impl Iterator<Item = &mut Seat> {
        let own = self.seat;
        let numbered = self.seats.iter_mut().zip(1..);
        numbered.filter(move |(_, number)| own == NO_SEAT || own == *number).map(|(seat, _)| seat)
    }

    pub fn own_tool(&self) -> &str {
        self.own_seat().map_or(&self.tool, |seat| &seat.tool)
    }

    pub fn own_message(&self) -> &str {
        self.own_seat().map_or(&self.message, |seat| &seat.message)
    }

    pub fn pick_tool(&mut self, tool: &str) {
        self.addressed_seats().for_each(|seat| tool.clone_into(&mut seat.tool));
        if self.seat == NO_SEAT {
            tool.clone_into(&mut self.tool);
        }
    }

    pub fn say(&mut self, message: String) {
        for seat in self.addressed_seats() {
            seat.message.clone_from(&message);
            seat.messages_said = seat.messages_said.wrapping_add(1);
        }
        if self.seat == NO_SEAT {
            (self.message, self.messages_said) = (message, self.messages_said.wrapping_add(1));
        }
    }

    /// The game with one seat's tool and message in place of the common ones, and no seats.
    #[must_use]
    pub fn at_seat(mut self, seat: usize) -> Self {
        let mut seats = std::mem::take(&mut self.seats).into_iter();
        if let Some(seat) = seat.checked_sub(1).and_then(|index| seats.nth(index)) {
            (self.tool, self.message) = (seat.tool, seat.message);
            self.messages_said = seat.messages_said;
        }
        self
    }

    /// Only what a seat's screen draws of the game and of its view, which is all that may be sent
    /// to it. `disguise` gives each thing another number, since the real ones count all things.
    pub fn shown_to(
        &self,
        seat: usize,
        view: &View,
        disguise: impl Fn(u32) -> u32,
    ) -> (Self, View) {
        let (own, mut view) = (self.without_fields().at_seat(seat), view.clone());
        let mut shown = Self::new(own.board, 0);
        if let Some(grid) = view.board.take() {
            shown.board.grid = grid;
        }
        if view.widgets.contains(&Widget::EnergyBar) {
            (shown.energy, shown.max_energy) = (own.energy, own.max_energy);
        }
        if view.tools().next().is_some() {
            shown.tool = own.tool;
        }
        (shown.message, shown.messages_said) = (own.message, own.messages_said);
        shown.marks = own.marks;
        for drawing in &mut view.drawings {
            if let Drawing::Thing { id: Some(id), .. } = drawing {
                id.0 = disguise(id.0);
            }
        }
        (shown, view)
    }
}
