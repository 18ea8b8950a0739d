//! What signs a teacher in to a class on a server.

use serde::{Deserialize, Serialize};

use crate::workspace::stored::Format;
use crate::workspace::{StorageError, Workspace};

/// It lies in the workspace's private folder, so no hand-in carries it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeacherKey {
    /// The server's address, without a slash at its end.
    pub url: String,
    pub key: String,
}

impl Format for TeacherKey {}

impl TeacherKey {
    pub const FILE: &str = ".lifelab/teacher-key.json";

    pub fn load(workspace: &Workspace) -> Result<Option<Self>, StorageError> {
        workspace.read_json(Self::FILE)
    }

    pub fn save(&self, workspace: &Workspace) -> Result<(), StorageError> {
        workspace.write_json(Self::FILE, self)
    }

    pub fn forget(workspace: &Workspace) -> Result<(), StorageError> {
        workspace.remove(Self::FILE)
    }
}
