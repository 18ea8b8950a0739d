//! Where a workspace keeps the ancestry of its items.
//!
//! Syncing adds a version every second or so while a student types, and the whole grows to
//! hundreds of kilobytes. So it writes a small file for the one part, which wins over the whole
//! until that is next saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::HandIn;
use super::ancestry::Ancestry;
use crate::workspace::stored::Format;
use crate::workspace::{StorageError, Workspace};

pub(in crate::classroom) const LEDGER: &str = ".lifelab/ancestry.json";

/// The folder of the files for single parts.
const RECENT: &str = ".lifelab/ancestry";

/// With more parts than this, one file is quicker than a file for each.
const FEW_PARTS: usize = 8;

/// By key, the ancestry of items as of their last hand-in, import or syncing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::classroom) struct Ledger {
    pub items: BTreeMap<String, Ancestry>,
}

impl Format for Ledger {}

impl Ledger {
    pub fn load(workspace: &Workspace) -> Result<Self, StorageError> {
        let mut ledger: Self = workspace.load_json(LEDGER)?;
        let recent = workspace.list(RECENT).into_iter().filter_map(|it| Self::read(workspace, &it));
        ledger.items.extend(recent.flat_map(|part| part.items));
        Ok(ledger)
    }

    /// It must hold all that [`load`](Self::load) gave.
    pub fn save(&self, workspace: &Workspace) -> Result<(), StorageError> {
        workspace.update_json(LEDGER, |saved: &mut Self| saved.clone_from(self))?;
        workspace.list(RECENT).iter().try_for_each(|path| workspace.remove(path))
    }

    /// Only the items of the parts with these paths.
    pub(super) fn of_parts(
        workspace: &Workspace,
        parts: &BTreeSet<String>,
    ) -> Result<Self, StorageError> {
        let recent = parts.iter().map(|part| Self::read(workspace, &recent_path(part)));
        Ok(match recent.collect::<Option<Vec<Self>>>() {
            Some(recent) => Self { items: recent.into_iter().flat_map(|it| it.items).collect() },
            None => Self::load(workspace)?.only(|part| parts.contains(part)),
        })
    }

    /// Saves the items of these parts, and leaves all others as they are.
    pub(super) fn save_parts(
        self,
        workspace: &Workspace,
        parts: &BTreeSet<String>,
    ) -> Result<(), StorageError> {
        if parts.len() > FEW_PARTS {
            let mut whole = Self::load(workspace)?;
            whole.items.extend(self.items);
            return whole.save(workspace);
        }
        parts.iter().try_for_each(|part| {
            workspace.write_json(&recent_path(part), &self.clone().only(|it| it == part))
        })
    }

    fn only(mut self, is_wanted: impl Fn(&String) -> bool) -> Self {
        self.items.retain(|key, _| HandIn::part_of(key).is_some_and(|part| is_wanted(&part)));
        self
    }

    /// Without a damaged part, its older ancestry holds. At worst, that asks a needless question.
    fn read(workspace: &Workspace, path: &str) -> Option<Self> {
        workspace.read_json(path).ok()?
    }
}

fn recent_path(part: &str) -> String {
    format!("{RECENT}/{part}.json")
}
