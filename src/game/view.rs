//! What a script's `draw` asks the screen to show. Texts are still in the script's language.

use serde::{Deserialize, Serialize};

use super::{Colour, Input, ThingId};
use crate::automaton::{Grid, State};

/// What `draw` may know about the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    /// The width of board and panel together, in pixels.
    pub width: i64,
    /// The cell under the pointer or the keyboard's cursor.
    pub pointer: Option<(i64, i64)>,
    /// In a match, the seat that it belongs to.
    #[serde(default)]
    pub seat: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub layout: Layout,
    /// The panel, in order. Neighbouring stats, buttons or tools share rows.
    pub widgets: Vec<Widget>,
    /// Over the cells and marks, back to front.
    pub drawings: Vec<Drawing>,
    /// Over the board, which takes no clicks meanwhile.
    pub dialog: Option<Dialog>,
    /// Cells to show in place of the game's own.
    pub board: Option<Grid>,
    /// A line along the bottom of the board.
    pub caption: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// The panel beside the board.
    #[default]
    Side,
    /// The panel below the board, for narrow screens.
    Below,
    /// A small display in a case with one big button, and no panel. The button sends the
    /// actions "press", "double_press" and "long_press".
    Device,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Widget {
    Heading(String),
    Text(String),
    Badge {
        text: String,
        colour: Colour,
    },
    Stat {
        label: String,
        value: String,
    },
    Bar {
        label: String,
        value: f64,
        max: f64,
        colour: Colour,
    },
    /// The game's energy. A click on it can ask why it changed.
    EnergyBar,
    Button(Button),
    Tool(Tool),
    /// Every state that is not empty, with its look and label.
    Legend,
}

/// Sends [`Input::Action`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub action: String,
    /// A key that presses it, named as in [`Input::Key`].
    pub key: Option<String>,
    /// Smaller words that explain it.
    pub note: Option<String>,
    pub enabled: bool,
    pub primary: bool,
}

/// Sends [`Input::Tool`] with the button's action, and looks picked while
/// that is the game's tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    pub button: Button,
    /// A preview, as rows of states.
    pub picture: Vec<Vec<State>>,
}

/// Its buttons are the ones that `draw` adds after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    pub buttons: Vec<Button>,
}

/// Places are in cells. (3.0, 4.0) is the middle of the cell (3, 4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drawing {
    Thing {
        /// A thing of the game glides from where it was last drawn.
        id: Option<ThingId>,
        x: f64,
        y: f64,
        /// The name of a [`Shape`](super::Shape), or else a text such as an emoji.
        symbol: String,
        colour: Colour,
        /// In cells.
        size: f64,
        /// A life bar above it: what is left, and the most.
        bar: Option<(f64, f64)>,
    },
    /// See-through cells, as a preview.
    Ghost {
        cells: Vec<(i64, i64)>,
        colour: Colour,
    },
    /// A tinted and outlined rectangle of cells.
    Area {
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        colour: Colour,
    },
    /// An outline through the given places, closed and faintly filled if there are more than two.
    Outline {
        corners: Vec<(f64, f64)>,
        colour: Colour,
    },
    Circle {
        x: f64,
        y: f64,
        radius: f64,
        colour: Colour,
    },
    /// Centred on its place, but kept on the board.
    Label {
        x: f64,
        y: f64,
        text: String,
        colour: Colour,
    },
}

/// How much work a view, or a part of it, makes for the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewSize {
    /// Cells and corners.
    pub shapes: usize,
    pub letters: usize,
}

impl ViewSize {
    fn of_texts<'a>(texts: impl IntoIterator<Item = &'a String>) -> Self {
        Self { shapes: 0, letters: texts.into_iter().map(|text| text.chars().count()).sum() }
    }
}

impl Widget {
    pub fn size(&self) -> ViewSize {
        match self {
            Self::Heading(text) | Self::Text(text) | Self::Badge { text, .. } => {
                ViewSize::of_texts([text])
            }
            Self::Stat { label, value } => ViewSize::of_texts([label, value]),
            Self::Bar { label, .. } => ViewSize::of_texts([label]),
            Self::Button(button) => button.size(),
            Self::Tool(Tool { button, picture }) => {
                ViewSize { shapes: picture.iter().map(Vec::len).sum(), ..button.size() }
            }
            Self::EnergyBar | Self::Legend => ViewSize::default(),
        }
    }
}

impl Button {
    pub fn size(&self) -> ViewSize {
        ViewSize::of_texts([&self.label, &self.action].into_iter().chain(&self.note))
    }
}

impl Drawing {
    pub fn size(&self) -> ViewSize {
        match self {
            Self::Ghost { cells, .. } => ViewSize { shapes: cells.len(), letters: 0 },
            Self::Outline { corners, .. } => ViewSize { shapes: corners.len(), letters: 0 },
            Self::Label { text, .. } => ViewSize::of_texts([text]),
            // Their number is limited, and so is the length of a symbol.
            Self::Thing { .. } | Self::Area { .. } | Self::Circle { .. } => ViewSize::default(),
        }
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 1024, pointer: None, seat: 1 }
    }
}

impl View {
    /// All buttons: the dialog's, then the panel's.
    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        let in_panel = self.widgets.iter().filter_map(|widget| match widget {
            Widget::Button(button) => Some(button),
            _ => None,
        });
        self.dialog.iter().flat_map(|dialog| &dialog.buttons).chain(in_panel)
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.widgets.iter().filter_map(|widget| match widget {
            Widget::Tool(tool) => Some(tool),
            _ => None,
        })
    }

    /// Whether a player who sees this view can do that.
    pub fn offers(&self, input: &Input) -> bool {
        let sends = |button: &Button, action: &str| button.enabled && button.action == action;
        match input {
            Input::Click(..) | Input::Drag(..) => self.dialog.is_none(),
            Input::Key(key) => self.input_for_key(key) == *input,
            Input::Action(action) if self.layout == Layout::Device => {
                ["press", "double_press", "long_press"].contains(&action.as_str())
                    || self.buttons().any(|button| sends(button, action))
            }
            Input::Action(action) => self.buttons().any(|button| sends(button, action)),
            Input::Tool(name) => self.tools().any(|tool| sends(&tool.button, name)),
            _ => false,
        }
    }

    /// A spectator has nothing to press.
    pub fn remove_controls(&mut self) {
        self.widgets.retain(|widget| !matches!(widget, Widget::Button(_) | Widget::Tool(_)));
        self.dialog.iter_mut().for_each(|dialog| dialog.buttons.clear());
    }

    /// What pressing a key means: a button, a tool, or the key itself.
    pub fn input_for_key(&self, key: &str) -> Input {
        let takes = |button: &&Button| button.enabled && button.key.as_deref() == Some(key);
        if let Some(button) = self.buttons().find(takes) {
            Input::Action(button.action.clone())
        } else if let Some(tool) = self.tools().map(|tool| &tool.button).find(takes) {
            Input::Tool(tool.action.clone())
        } else {
            Input::Key(key.to_owned())
        }
    }
}
