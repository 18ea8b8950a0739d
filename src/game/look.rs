//! How states, marks and things look.

use serde::{Deserialize, Serialize};

/// The look of a state or a mark, as a mode's manifest gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub colour: Option<Colour>,
    pub shape: Option<Shape>,
    pub motion: Motion,
    /// Stands for the state in boards that are written as text.
    pub letter: Option<char>,
    /// The name in a legend.
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rounded,
    Circle,
    Diamond,
    Triangle,
    Hexagon,
    Star,
    Cross,
    Heart,
    Ring,
    Frame,
    Square,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    #[default]
    Still,
    Glow,
    Pulse,
    Rainbow,
}

/// Red, green, blue and opacity. Scripts write a name, `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 4]);

impl Shape {
    pub const NAMED: [(&str, Self); 11] = [
        ("rounded", Self::Rounded),
        ("circle", Self::Circle),
        ("diamond", Self::Diamond),
        ("triangle", Self::Triangle),
        ("hexagon", Self::Hexagon),
        ("star", Self::Star),
        ("cross", Self::Cross),
        ("heart", Self::Heart),
        ("ring", Self::Ring),
        ("frame", Self::Frame),
        ("square", Self::Square),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|(_, shape)| *shape)
    }
}

impl Look {
    /// The colour of state number `state`, with a default that differs from state to state.
    pub fn colour_or_default(&self, state: usize) -> Colour {
        self.colour.unwrap_or(Colour::NAMED[state.saturating_sub(1) % 9].1)
    }

    /// The shape of state number `state`, with a default that differs from state to state.
    pub fn shape_or_default(&self, state: usize) -> Shape {
        self.shape.unwrap_or(Shape::NAMED[state.saturating_sub(1) % Shape::NAMED.len()].1)
    }
}

impl Colour {
    pub const WHITE: Self = Self([0xf2, 0xf5, 0xff, 0xff]);

    /// Bright enough for a dark board.
    pub const NAMED: [(&str, Self); 12] = [
        ("green", Self([0x3d, 0xe6, 0x9a, 0xff])),
        ("orange", Self([0xff, 0x9f, 0x43, 0xff])),
        ("blue", Self([0x4d, 0x9f, 0xff, 0xff])),
        ("pink", Self([0xff, 0x6e, 0xc7, 0xff])),
        ("yellow", Self([0xff, 0xdd, 0x57, 0xff])),
        ("cyan", Self([0x38, 0xe0, 0xf0, 0xff])),
        ("red", Self([0xff, 0x54, 0x68, 0xff])),
        ("purple", Self([0xb0, 0x84, 0xff, 0xff])),
        ("white", Self::WHITE),
        ("grey", Self([0x8b, 0x95, 0xad, 0xff])),
        ("gray", Self([0x8b, 0x95, 0xad, 0xff])),
        ("black", Self([0x05, 0x07, 0x0d, 0xff])),
    ];

    pub fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix('#') else {
            return Self::NAMED.iter().find(|(name, _)| *name == text).map(|(_, colour)| *colour);
        };
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        match digits.len() {
            6 => Some(Self((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self(number.to_be_bytes())),
            _ => None,
        }
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        format!("#{:08x}", u32::from_be_bytes(colour.0))
    }
}

/// A text in a file that should name a colour.
#[derive(Debug, thiserror::Error)]
#[error("{}", crate::tr!(
    "\"{text}\" is not a colour. Write a name such as \"red\", or \"#rrggbb\".",
    text = self.0
))]
pub struct NotAColour(String);

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, NotAColour> {
        Self::parse(&text).ok_or(NotAColour(text))
    }
}
