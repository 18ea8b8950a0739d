//! The modes and bots that students and the teacher show to the class.

use serde::{Deserialize, Serialize};

use crate::classroom::{Creation, ScriptAccess};
use crate::mode::Manifest;

calls! {
    "show-exhibit": ShowExhibit => (), 2 * Exhibit::MAX_BYTES;
    "remove-exhibit": RemoveExhibit => ();
    "list-exhibits": ListExhibits => Vec<Exhibit>;
    "fetch-exhibit": FetchExhibit => FetchedExhibit;
}

/// It is never given twice on one server.
pub type ExhibitId = i64;

/// It replaces the caller's own exhibit of the same path.
#[derive(Serialize, Deserialize)]
pub struct ShowExhibit {
    pub creation: Creation,
    /// Whether classmates see who has made it. The teacher always does.
    pub is_named: bool,
}

/// A student can remove their own, and the teacher any.
#[derive(Serialize, Deserialize)]
pub struct RemoveExhibit {
    pub id: ExhibitId,
}

/// The newest first.
#[derive(Serialize, Deserialize)]
pub struct ListExhibits {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exhibit {
    pub id: ExhibitId,
    pub maker: Maker,
    pub is_named: bool,
    /// Its path in the caller's workspace, if it is the caller's.
    pub own_path: Option<String>,
    pub is_bot: bool,
    /// For its card: the title, the description and the cover.
    pub manifest: Manifest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Maker {
    Teacher,
    Student(String),
    Unnamed,
}

#[derive(Serialize, Deserialize)]
pub struct FetchExhibit {
    pub id: ExhibitId,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FetchedExhibit {
    pub creation: Creation,
    /// Under the class's settings.
    pub access: ScriptAccess,
}

impl Exhibit {
    /// Of all its files.
    pub const MAX_BYTES: usize = 512 << 10;

    pub const MAX_PER_STUDENT: usize = 5;
    pub const MAX_OF_TEACHER: usize = 50;
}
