//! Modes and their running games: loading, reloading, rewinding, recording and bots.

pub mod autosave;
mod check_case;
pub mod code;
pub(crate) mod copy;
mod deleted;
mod edit;
mod folder;
mod manifest;
pub mod memory;
mod recording;
mod release;
mod run;
pub mod saves;
mod session;
mod stack;
mod template;
mod timeline;
pub mod tournament;
mod translations;

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

pub use check_case::{CallCase, CheckCase, ShownCall};
pub use copy::{is_changed, restore, starting_text};
pub use deleted::{Deleted, delete, delete_file};
pub use edit::{EditError, add_file, ending_of, free_title, move_file, rename, rename_file, title};
pub use folder::{MAX_FILES, files, free_name, is_shipped, names, original, read};
pub use manifest::Manifest;
pub use recording::{Recording, RecordingError};
pub use session::{BotJob, BotReply, Session};
pub use stack::SessionStack;
pub use template::{FileKind, create};
pub use timeline::Timeline;
pub use translations::translations;

use crate::base::{Diagnostic, Source};
use crate::game::Data;
use crate::script::{Program, Stage};

/// Everything that decides how a mode plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mode {
    /// The name of its folder.
    pub name: String,
    pub manifest: Manifest,
    pub sources: Vec<Source>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Data>,
    /// Each is called by its file's name, without folder and ending.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<Source>,
}

impl Mode {
    pub fn program(&self) -> Result<Program, Diagnostic> {
        let stage = Stage {
            size: self.manifest.board,
            letters: self.manifest.letters(),
            levels: self.levels.clone(),
            bots: self.bots.iter().map(|bot| stem(&bot.name).to_owned()).collect(),
            seats: self.manifest.seats.len(),
        };
        Program::load(&self.sources, stage)
    }

    pub fn bot(&self, name: &str) -> Option<&Source> {
        self.bots.iter().find(|bot| stem(&bot.name) == name)
    }

    /// Adds a bot in place of any that has its name.
    pub fn add_bot(&mut self, bot: Source) {
        self.bots.retain(|other| stem(&other.name) != stem(&bot.name));
        self.bots.push(bot);
    }
}

/// A seed that differs from game to game.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) >> 32
}

/// `bots/careful.rhai` gives `careful`.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
