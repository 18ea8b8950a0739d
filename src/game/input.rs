//! What goes into a game, and what comes out of it besides its state.

use serde::{Deserialize, Serialize};

use super::{Colour, Data, NO_SEAT};

/// Something that happens to a game. Scripts, seed and inputs decide everything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// The pointer went down on a cell: `on_click(game, x, y)`.
    Click(i64, i64),
    /// The held pointer entered another cell: `on_drag(game, x, y)`.
    Drag(i64, i64),
    /// A key that no button or tool has, in lower case, such as "r", "1", "space" or "escape":
    /// `on_key(game, key)`.
    Key(String),
    /// A button was pressed: `on_action(game, action)`. A value follows the action as JSON, after
    /// a space, as in `level 3`: see [`join_action`].
    Action(String),
    /// A tool was picked, which sets `game.tool`.
    Tool(String),
    /// Milliseconds passed, and timers ring.
    Wait(u64),
    /// A shared code was opened: `on_code(game, data)`.
    Code(Data),
    /// The oldest question to a bot is settled: `on_bot(game, question)`.
    Bot { answer: Data, error: String },
    /// The game becomes a match of this variant: `on_match(game, variant)`.
    Match(String),
    /// A player of a match has done this, at the seat with this number.
    Seat(usize, Box<Input>),
}

impl Input {
    #[must_use]
    pub fn by_seat(self, seat: usize) -> Self {
        Self::Seat(seat, Box::new(self))
    }

    /// What was done, whoever did it.
    pub fn without_seat(&self) -> &Self {
        match self {
            Self::Seat(_, input) => input,
            input => input,
        }
    }

    /// Whether a player makes it with pointer and keys.
    pub fn is_move(&self) -> bool {
        matches!(
            self,
            Self::Click(..) | Self::Drag(..) | Self::Key(_) | Self::Action(_) | Self::Tool(_)
        )
    }
}

/// An action with its value, as [`Input::Action`] holds them.
pub fn join_action(action: &str, value: &Data) -> String {
    if value.is_null() && split_action(action).0 == action {
        action.to_owned()
    } else {
        format!("{action} {value}")
    }
}

/// The reverse of [`join_action`].
pub fn split_action(text: &str) -> (&str, Data) {
    let with_value = |(space, _)| Some((&text[..space], text[space + 1..].parse().ok()?));
    text.match_indices(' ').find_map(with_value).unwrap_or((text, Data::Null))
}

/// A move that a bot owes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotQuestion {
    pub bot: String,
    /// What the mode tells the bot besides the board.
    pub facts: Data,
    pub seed: u64,
}

/// Something that a script wishes from the app.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Leave the mode.
    Quit,
    /// Show this data as a code to pass on.
    Share(Data),
}

/// A short animation. It changes nothing in the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub x: i64,
    pub y: i64,
    pub colour: Colour,
    pub kind: EffectKind,
    /// The seat whose input has caused it.
    #[serde(skip)]
    pub seat: usize,
}

impl Effect {
    pub fn is_for(&self, seat: usize) -> bool {
        self.seat == NO_SEAT || self.seat == seat
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectKind {
    /// A ray to another cell.
    Beam { to_x: i64, to_y: i64 },
    /// Sparks.
    Burst,
    /// A ring that grows to this many cells.
    Ripple { radius: f64 },
    /// A text that floats up.
    Popup(String),
}
