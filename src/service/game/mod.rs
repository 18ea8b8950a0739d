//! A game across the boundary: its requests and replies, and the runner's side of it.

mod explain;
mod host;

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use explain::{Explanation, ThingReport, Topic};
pub(super) use host::Host;

use crate::base::Diagnostic;
use crate::game::{self, BotQuestion, Data, Effect, Game, Input, Memory, Screen, View};
use crate::mode::memory::MemoryChange;
use crate::mode::{BotJob, BotReply, CheckCase, Mode, ShownCall};
use crate::script::trace::Trace;
use crate::script::{self, Printed};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Open(Opening),
    /// What `draw` is to know from now on.
    Screen(Screen),
    Input(Input),
    /// A key is pressed. The view decides whether it means a button, a tool or itself.
    Key {
        key: String,
        is_repeat: bool,
    },
    /// This many milliseconds have passed.
    Tick(u64),
    BotMove(BotQuestion, Box<BotReply>),
    /// Swaps the code and keeps the game.
    Reload(Arc<Mode>),
    /// Tells a game from a file what its mode is today, which a new game then runs.
    Today(Arc<Mode>),
    /// What the mode's games have stored, after this many of this game's own changes.
    Stored {
        memory: Memory,
        changes: usize,
    },
    /// Pauses the game at a problem that is not its own.
    Pause(Box<Diagnostic>),
    /// The answer to [`Reply::Failed`].
    SawFailure,
    /// Goes on after a failed hook, from the moment that is shown, or from a check's call.
    Resume,
    Restart {
        seed: u64,
    },
    UndoRestart,
    /// Plays on from the board of a check, while the player's own game waits.
    ShowCheck(CheckCase),
    /// Goes back to the board that the check's call was given, and makes the call or not.
    ReplayCall {
        makes_call: bool,
    },
    /// Makes the check's call again, under these scripts. [`Reload`](Self::Reload) is meanwhile
    /// for the game that waits.
    ReloadCheck(Arc<Mode>),
    LeaveCheck,
    /// Shows a moment of the timeline. Any number past its end is the present.
    Rewind(usize),
    ReplayRest,
    /// Plays a slice of a recording as fast as it goes.
    Skip,
    StopWatching,
    /// What every frame from now on is to explain.
    Why(Option<Topic>),
    /// Answers come in the order of their queries.
    Ask(Query),
}

/// How a game begins. A saved game is given as its JSON, with its scripts in it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Opening {
    /// `code` is the data of a shared code, for `on_code`.
    New {
        mode: Arc<Mode>,
        seed: u64,
        memory: Memory,
        code: Option<Data>,
    },
    Resume {
        save: Arc<str>,
        was_played: bool,
    },
    Watch(Arc<str>),
}

#[derive(Serialize, Deserialize)]
pub enum Query {
    /// Tries code on a copy of the game.
    Console(String),
    TraceLastMove,
    /// The saved game up to the moment that is shown.
    Recording,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Console(script::Reply),
    Trace(Trace),
    Recording(String),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Why there is no game.
    Refused(Box<Diagnostic>),
    /// The mode that the following frames run under.
    Mode(Arc<Mode>),
    Frame(Box<Frame>),
    Snapshot(Snapshot),
    /// A bot owes a move, which is a task for another runner.
    Bot(Box<BotJob>),
    Remembered(Vec<MemoryChange>),
    /// There is none if no game is open.
    Answer(Option<Box<Answer>>),
    /// A move has ended in an error. Further moves are dropped until the screen has answered.
    Failed,
    /// Esc was pressed, and the game has no use for it.
    Escaped,
    /// This many more requests have been dealt with. It is the last reply to them.
    Handled(usize),
}

/// All that the screen shows of a game.
#[derive(Serialize, Deserialize)]
pub struct Frame {
    /// Differs for each game that a restart or a check's board brings.
    pub number: u64,
    /// Without the script's own fields and things, which only `draw` shows.
    pub game: Game,
    /// Whether it has seats. The frame is then for the seat of the screen.
    pub is_match: bool,
    pub view: View,
    /// Those since the last frame.
    pub effects: Vec<Effect>,
    pub requests: Vec<game::Request>,
    pub printed: Vec<Printed>,
    /// Why the game is paused, if a hook has failed.
    pub problem: Option<Diagnostic>,
    /// Why the newest code is not the one that runs.
    pub refused: Option<Diagnostic>,
    pub explanation: Option<Explanation>,
    /// In how many milliseconds something happens by itself, if ever.
    pub wakes_in: Option<u64>,
    /// The moment that is shown and the newest, as numbers on the timeline.
    pub position: usize,
    pub last_position: usize,
    pub is_rewound: bool,
    pub is_watching: bool,
    /// Whether the player has done anything.
    pub was_played: bool,
    pub has_last_move: bool,
    pub takes_codes: bool,
    pub needs_restart: bool,
    pub can_undo_restart: bool,
    pub shows_check: bool,
    pub call: Option<ShownCall>,
    /// Timers are running on the board of a call, but wait for the player's first move.
    pub is_held: bool,
    /// The game runs older scripts, which have not been shown all that is stored.
    pub lacks_memory: bool,
}

/// The player's own game as a saved game. The window keeps the newest, so that it can save
/// without waiting and can bring the game back after a crash.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    /// See [`Frame::number`].
    pub number: u64,
    pub save: Arc<str>,
    pub was_played: bool,
}

impl Answer {
    pub(crate) fn into_any(self) -> Box<dyn Any> {
        match self {
            Self::Console(reply) => Box::new(reply),
            Self::Trace(trace) => Box::new(trace),
            Self::Recording(json) => Box::new(json),
        }
    }
}

impl Frame {
    /// Whether the game is in its present, and takes input.
    pub fn is_live(&self) -> bool {
        !self.is_rewound && !self.is_watching
    }
}
