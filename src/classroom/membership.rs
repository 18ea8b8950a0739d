//! What ties a workspace to a student on a class's server.

use serde::{Deserialize, Serialize};

use crate::workspace::stored::Format;
use crate::workspace::{StorageError, Workspace};

/// It lies in the workspace's private folder, so no hand-in carries it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    /// The server's address, without a slash at its end.
    pub url: String,
    /// The student's card, or the secret that this device got when the teacher let it in.
    pub card: String,
    /// The name of the class.
    pub class: String,
}

impl Format for Membership {}

impl Membership {
    pub const FILE: &str = ".lifelab/membership.json";

    pub fn load(workspace: &Workspace) -> Result<Option<Self>, StorageError> {
        workspace.read_json(Self::FILE)
    }

    pub fn save(&self, workspace: &Workspace) -> Result<(), StorageError> {
        workspace.write_json(Self::FILE, self)
    }
}
