//! Everything that decides how a game goes on.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Board, BotQuestion, Causes, Data, Effect, NO_SEAT, Request, Seat, Things, Timers, Value,
};
use crate::base::Rng;

/// What a mode keeps from one game to the next, such as a best score.
pub type Memory = BTreeMap<String, Data>;

/// The whole state of a game. A copy of it is all that rewinding or saving needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub board: Board,
    pub generation: i64,
    pub energy: i64,
    pub max_energy: i64,
    pub turns: Turns,
    /// The script's own word for what is going on.
    pub phase: String,
    /// Empty until the game is over.
    pub outcome: String,
    /// The name of the tool the player has picked.
    pub tool: String,
    /// What `game.say` said last.
    pub message: String,
    /// How often `game.say` was called, so that the same message can be shown anew.
    pub messages_said: u64,
    /// In a match, one for each player. The tool and the message above are then the spectators'.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Seat>,
    /// While a script runs, the seat whose input it plays or whose view it draws, from 1.
    #[serde(default, skip_serializing_if = "is_no_seat")]
    pub seat: usize,
    pub timers: Timers,
    pub seed: u64,
    pub chance: Rng,
    /// The script's own fields.
    pub fields: BTreeMap<String, Value>,
    pub things: Things,
    /// The names of marks, by [`Grid::index`](crate::automaton::Grid::index).
    pub marks: BTreeMap<usize, Arc<str>>,
    pub memory: Arc<Memory>,
    /// The moves that bots still owe, oldest first.
    pub questions: Vec<BotQuestion>,
    /// Effects that the screen has not taken yet.
    #[serde(skip)]
    pub effects: Vec<Effect>,
    /// Wishes that the app has not taken yet.
    #[serde(skip)]
    pub requests: Vec<Request>,
    #[serde(skip)]
    pub causes: Causes,
}

fn is_no_seat(seat: &usize) -> bool {
    *seat == NO_SEAT
}

/// Whose turn it is and what is left of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns {
    /// How many turns have been played.
    pub count: i64,
    pub players: i64,
    /// Counts from 1.
    pub player: i64,
    /// The player who won, or 0.
    pub winner: i64,
    pub actions_per_turn: i64,
    pub actions_left: i64,
    pub generations_per_turn: i64,
}

impl Default for Turns {
    fn default() -> Self {
        Self {
            count: 0,
            players: 1,
            player: 1,
            winner: 0,
            actions_per_turn: 0,
            actions_left: 0,
            generations_per_turn: 1,
        }
    }
}

impl Game {
    /// A game with no fields yet.
    pub fn new(board: Board, seed: u64) -> Self {
        Self {
            board,
            generation: 0,
            energy: 0,
            max_energy: 0,
            turns: Turns::default(),
            phase: String::new(),
            outcome: String::new(),
            tool: String::new(),
            message: String::new(),
            messages_said: 0,
            seats: Vec::new(),
            seat: NO_SEAT,
            timers: Timers::default(),
            seed,
            chance: Rng::new(seed),
            fields: BTreeMap::new(),
            things: Things::default(),
            marks: BTreeMap::new(),
            memory: Arc::default(),
            questions: Vec::new(),
            effects: Vec::new(),
            requests: Vec::new(),
            causes: Causes::default(),
        }
    }

    /// A copy with only what the host keeps for every game: none of the script's own fields and
    /// things, its memory or its questions to bots.
    pub fn without_fields(&self) -> Self {
        let (fields, things, memory, questions, causes) = Default::default();
        Self { fields, things, memory, questions, causes, ..self.clone() }
    }

    /// Takes `amount` of energy if that much is there.
    pub fn spend(&mut self, amount: i64) -> bool {
        let affordable = amount <= self.energy;
        if affordable {
            self.energy = self.energy.saturating_sub(amount);
        }
        affordable
    }

    /// Adds energy up to the maximum, and gives how much was added.
    pub fn gain(&mut self, amount: i64) -> i64 {
        let gained = amount.min(self.max_energy.saturating_sub(self.energy).max(0));
        self.energy = self.energy.saturating_add(gained);
        gained
    }

    /// The marks as (x, y, name), sorted by y and then x.
    pub fn marked(&self) -> impl Iterator<Item = (i64, i64, &str)> {
        let width = self.board.grid.width();
        self.marks.iter().map(move |(at, name)| ((at % width) as i64, (at / width) as i64, &**name))
    }

    /// Drops the things that no field leads to any more.
    pub fn forget_lost_things(&mut self) {
        self.things.keep_reachable(self.fields.values());
        self.causes.keep_things(|id| self.things.get(id).is_some());
    }

    /// Whether a game that came from a file has all its things and keeps its marks on the board.
    pub fn is_sound(&self) -> bool {
        let of_things = self.things.iter().flat_map(|(_, thing)| thing.fields.values());
        let on_board = self.marks.keys().all(|index| *index < self.board.grid.cells().len());
        on_board && self.fields.values().chain(of_things).all(|value| self.things.has_all_of(value))
    }

    /// The fields as plain data, with things written out.
    pub fn fields_as_data(&self) -> Data {
        let entry = |(name, value): (&String, _)| (name.clone(), self.things.to_data(value));
        Data::Object(self.fields.iter().map(entry).collect())
    }

    /// Roughly how many bytes a copy takes.
    pub fn weight(&self) -> usize {
        let fields: usize = self.fields.values().map(Value::weight).sum();
        let cells = self.board.grid.cells().len();
        size_of::<Self>()
            + cells
            + fields
            + self.things.weight()
            + self.marks.len() * 48
            + self.causes.weight()
    }
}
