//! Saved games in the workspace: `saves/MODE/NUMBER.json`, and `last.json` for the one left last.

use crate::mode::Recording;
use crate::tr;
use crate::workspace::{StorageError, Workspace};

pub const FOLDER: &str = "saves";
const LAST: &str = "last";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub mode: String,
    name: String,
}

impl Save {
    /// The game that is kept without asking when the player leaves a mode.
    pub fn last(mode: &str) -> Self {
        Self { mode: mode.to_owned(), name: LAST.to_owned() }
    }

    /// A place that no game has yet.
    pub fn next(workspace: &Workspace, mode: &str) -> Self {
        let of_mode = Self::all(workspace).into_iter().filter(|save| save.mode == mode);
        let number = of_mode.filter_map(|save| save.number()).max().unwrap_or(0);
        Self { mode: mode.to_owned(), name: (u64::from(number) + 1).to_string() }
    }

    /// By mode, and then newest first.
    pub fn all(workspace: &Workspace) -> Vec<Self> {
        let save = |path: String| match path.strip_suffix(".json")?.split('/').collect::<Vec<_>>()[..]
        {
            [_, mode, name] => Some(Self { mode: mode.to_owned(), name: name.to_owned() }),
            _ => None,
        };
        let mut saves: Vec<Self> = workspace.list(FOLDER).into_iter().filter_map(save).collect();
        saves.sort_by_key(|save| {
            (save.mode.clone(), save.name != LAST, std::cmp::Reverse(save.number()))
        });
        saves
    }

    fn number(&self) -> Option<u32> {
        self.name.parse().ok()
    }

    pub fn path(&self) -> String {
        format!("{FOLDER}/{}/{}.json", self.mode, self.name)
    }

    /// Its name outside the workspace.
    pub fn file_name(&self) -> String {
        format!("{}-{}.json", self.mode, self.name)
    }

    pub fn label(&self) -> String {
        match self.number() {
            Some(number) => tr!("Game {number}", number = number),
            None if self.name == LAST => tr!("Where you left off"),
            None => self.name.clone(),
        }
    }

    pub fn write(&self, workspace: &Workspace, recording: &Recording) -> Result<(), StorageError> {
        workspace.write(&self.path(), &recording.to_json())
    }
}

/// The bytes of a saved game, or why they cannot be had.
pub fn read(workspace: &Workspace, path: &str) -> Result<Vec<u8>, String> {
    let bytes = workspace.read_bytes(path).map_err(|error| error.to_string())?;
    bytes.ok_or_else(|| tr!("{file} is not there any more.", file = workspace.shown(path)))
}
