//! A file or an answer that was changed in two places, until the student picks a version.

use super::ancestry::Item;
use super::items::{self, ItemKind};
use super::{Content, Files, Ledger, is_same, set_aside};
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// A file's path, or what reads like one for an answer.
    pub key: String,
    /// At least two. The first is in use.
    pub versions: Vec<Files>,
}

/// A file in which two versions differ.
pub struct Difference {
    pub path: String,
    pub in_use: String,
    pub other: String,
}

impl Conflict {
    pub(super) fn of(key: &str, item: &Item) -> Option<Self> {
        let versions: Vec<Files> = item.versions().cloned().collect();
        (versions.len() > 1).then(|| Self { key: key.to_owned(), versions })
    }

    /// The open conflicts of a workspace. It is quick where there are none.
    pub fn all(workspace: &Workspace) -> Result<Vec<Self>, LessonError> {
        if Ledger::load(workspace)?.items.values().all(|ancestry| ancestry.others.is_empty()) {
            return Ok(Vec::new());
        }
        let items = items::of(workspace)?;
        Ok(items.iter().filter_map(|(key, item)| Self::of(key, item)).collect())
    }

    /// What the student is told is in conflict.
    pub fn title(&self) -> String {
        match ItemKind::of(&self.key) {
            ItemKind::Answer { step, field, .. } if field == items::PREDICTION => {
                tr!("Your prediction in {step}", step)
            }
            ItemKind::Answer { step, .. } => tr!("Your answer in {step}", step),
            ItemKind::Lesson(name) => tr!("The lesson {name}", name),
            ItemKind::Remembered { mode, name } => tr!(
                "\"{name}\" in the mode {mode}",
                name = items::from_hex(name).unwrap_or_default(),
                mode
            ),
            ItemKind::File | ItemKind::Class => self.key.clone(),
        }
    }

    /// The files that differ between the version in use and the one with this index.
    pub fn differences(&self, version: usize) -> Vec<Difference> {
        let (Some(in_use), Some(other)) = (self.versions.first(), self.versions.get(version))
        else {
            return Vec::new();
        };
        let text = |files: &Files, path| files.get(path).map(Content::readable).unwrap_or_default();
        let paths = in_use.keys().chain(other.keys().filter(|path| !in_use.contains_key(*path)));
        let differences = paths.map(|path| Difference {
            path: path.clone(),
            in_use: text(in_use, path),
            other: text(other, path),
        });
        differences.filter(|it| it.in_use != it.other).collect()
    }

    /// Goes on with the version at this place, also on every machine that the work goes to. The
    /// others are set aside. Gives where, as the user would look for them.
    pub fn pick(&self, workspace: &Workspace, version: usize) -> Result<Vec<String>, LessonError> {
        workspace.exclusively(|| {
            let found = items::of(workspace)?.remove_entry(&self.key);
            let Some((key, mut item)) = found else { return Ok(Vec::new()) };
            // The version in use may have been edited since the question was put.
            let picked = self.versions.get(version).filter(|_| version > 0).unwrap_or(&item.files);
            let (picked, mut places) = (picked.clone(), Vec::new());
            // The ledger still holds the picked version, should the next writes fail.
            if !is_same(&picked, &item.files) {
                set_aside::take_back(workspace, &picked)?;
            }
            for other in item.versions().filter(|files| !is_same(files, &picked)) {
                places.extend(set_aside::put(workspace, other)?);
            }
            items::write(workspace, &key, &item.files, &picked)?;
            item.settle(picked);
            let mut ledger = Ledger::load(workspace)?;
            ledger.items.insert(key, item.ancestry);
            ledger.save(workspace)?;
            Ok(places)
        })
    }
}
