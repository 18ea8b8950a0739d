//! The state of a game and what it shows, as plain data. Nothing here runs a script.

mod board;
mod causes;
mod input;
mod look;
mod seats;
mod state;
mod things;
mod timers;
mod view;

pub use board::{Board, BoardSize, MAX_CELLS};
pub use causes::{Cause, Causes, Subject};
pub use input::{BotQuestion, Effect, EffectKind, Input, Request, join_action, split_action};
pub use look::{Colour, Look, Motion, Shape};
pub use seats::{NO_SEAT, Seat};
pub use state::{Game, Memory, Turns};
pub use things::{Thing, ThingId, Things, Value};
pub use timers::Timers;
pub use view::{Button, Dialog, Drawing, Layout, Screen, Tool, View, ViewSize, Widget};

/// Data that is not tied to one game: levels, what a mode remembers, codes and bots' answers.
pub type Data = serde_json::Value;
