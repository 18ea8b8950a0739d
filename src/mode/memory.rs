//! What modes remember from one game to the next, in the workspace.

use serde::{Deserialize, Serialize};

use crate::game::Memory;
use crate::workspace::{StorageError, Workspace};

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    remembered: Memory,
}

fn path(mode: &str) -> String {
    format!("memory/{mode}.json")
}

/// A damaged file is reported by the workspace, and the mode starts with what could be recovered.
pub fn load(workspace: &Workspace, mode: &str) -> Memory {
    workspace.load_json::<Stored>(&path(mode)).unwrap_or_default().remembered
}

/// Adds what [`Session::take_memory`](super::Session::take_memory) gave.
pub fn store(workspace: &Workspace, mode: &str, news: Memory) -> Result<(), StorageError> {
    workspace
        .update_json(&path(mode), |stored: &mut Stored| stored.remembered.extend(news))
        .map(drop)
}
