//! What a student hears of the class, what the teacher sees of it, and steering it.

use serde::{Deserialize, Serialize};

use super::StudentId;
use super::door::Visitor;
use super::work::Status;
use crate::classroom::ClassSettings;

calls! {
    "identify": Identify => Identity;
    "fetch-settings": FetchSettings => Option<ClassSettings>;
    "set-settings": SetSettings => (), 12 << 20;
    "raise-hand": RaiseHand => ();
    "lower-hand": LowerHand => ();
    "pause": Pause => ();
}

feeds! {
    "news": NewsFeed => News;
    "overview": OverviewFeed => Overview;
}

/// Asks whose a card or a key is.
#[derive(Serialize, Deserialize)]
pub struct Identify {}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub class: String,
    /// The student's name. `None` for the teacher.
    pub student: Option<String>,
}

/// It gives `None` until the teacher has set any.
#[derive(Serialize, Deserialize)]
pub struct FetchSettings {}

/// The settings, [with the teacher's lessons](ClassSettings::with_own_lessons).
#[derive(Serialize, Deserialize)]
pub struct SetSettings {
    pub settings: ClassSettings,
}

#[derive(Serialize, Deserialize)]
pub struct RaiseHand {
    pub is_raised: bool,
}

/// The teacher has seen to a student.
#[derive(Serialize, Deserialize)]
pub struct LowerHand {
    pub student: StudentId,
}

/// "Eyes to the front". It ends with the server.
#[derive(Serialize, Deserialize)]
pub struct Pause {
    pub is_paused: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NewsFeed {}

/// For one student. A revision that has changed tells them to fetch the thing itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct News {
    pub class: String,
    pub name: String,
    pub is_paused: bool,
    pub is_hand_raised: bool,
    /// Whether the server passes questions on to one.
    pub has_assistant: bool,
    pub work_revision: u64,
    pub feedback_revision: u64,
    pub gallery_revision: u64,
    /// 0 while there are none.
    pub settings_revision: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OverviewFeed {}

/// For the teacher.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub class: String,
    pub is_paused: bool,
    pub settings_revision: u64,
    /// The class's code, while its door is open.
    pub door: Option<String>,
    /// Those who wait to be let in, the first first.
    pub visitors: Vec<Visitor>,
    /// In the order in which they were added.
    pub tiles: Vec<Tile>,
    pub feedback_revision: u64,
    pub gallery_revision: u64,
    /// Why the server could not save, if its last try failed.
    pub storage_problem: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub student: StudentId,
    pub name: String,
    pub is_online: bool,
    pub status: Status,
    /// Since they came, opened another step, or passed more of its checks than before.
    pub seconds_without_progress: u64,
    /// For how long their hand has been up.
    pub hand_seconds: Option<u64>,
    pub work_revision: u64,
}
