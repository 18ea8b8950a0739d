//! Finds the changed files by comparing one look at a workspace with the last.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use super::{Stamp, Workspace};

/// Larger files are told apart by their stamps alone.
const MAX_HASHED_SIZE: u64 = 1 << 20;

/// What the files were like when they were last reported.
///
/// However an editor saves, the result is the same here, because only the outcome is looked at.
/// Some editors empty or delete a file first, so an empty or missing file counts only once it has
/// stayed so for a while.
pub struct Scanner {
    workspace: Workspace,
    patience: Duration,
    files: BTreeMap<String, Seen>,
    /// Files that are empty or gone but not yet reported, and since when.
    blank_since: BTreeMap<String, Duration>,
}

#[derive(Clone, Copy)]
struct Seen {
    stamp: Stamp,
    /// Of the content, while the stamp is too fresh to be trusted.
    hash: Option<u64>,
}

impl Scanner {
    /// Takes the first look. `patience` is how long a save may leave a file empty or missing.
    pub fn new(workspace: &Workspace, patience: Duration) -> Self {
        let (files, blank_since) = Default::default();
        let mut new =
            Self { workspace: workspace.clone(), patience: Duration::ZERO, files, blank_since };
        new.changes(Duration::ZERO);
        Self { patience, ..new }
    }

    /// The files that were changed, made or deleted since the last look. `now` may count from
    /// any fixed moment.
    pub fn changes(&mut self, now: Duration) -> Vec<String> {
        let mut stamps: BTreeMap<_, _> = self.files.keys().map(|p| (p.clone(), None)).collect();
        stamps.extend(self.workspace.stamps("").into_iter().map(|(p, stamp)| (p, Some(stamp))));
        let was_blank = std::mem::take(&mut self.blank_since);
        let mut changed = Vec::new();
        for (path, stamp) in stamps {
            let (seen, differs) = self.compare(&path, stamp);
            if differs && stamp.is_none_or(|stamp| stamp.length == 0) {
                let since = was_blank.get(&path).copied().unwrap_or(now);
                if now.saturating_sub(since) < self.patience {
                    self.blank_since.insert(path, since);
                    continue;
                }
            }
            if differs {
                changed.push(path.clone());
            }
            match seen {
                Some(seen) => self.files.insert(path, seen),
                None => self.files.remove(&path),
            };
        }
        changed
    }

    fn compare(&self, path: &str, stamp: Option<Stamp>) -> (Option<Seen>, bool) {
        let Some(stamp) = stamp else { return (None, true) };
        let old = self.files.get(path);
        let old_hash = old.and_then(|old| old.hash);
        let hash =
            (stamp.fresh || old_hash.is_some()).then(|| hash(&self.workspace, path)).flatten();
        let differs = old.is_none_or(|old| {
            (old.stamp.length, old.stamp.mark) != (stamp.length, stamp.mark)
                || old_hash.zip(hash).is_some_and(|(old, new)| old != new)
        });
        (Some(Seen { stamp, hash: hash.or(old_hash).filter(|_| stamp.fresh) }), differs)
    }
}

/// `None` for an empty file: it was emptied after its stamp was taken, which the next look sees.
fn hash(workspace: &Workspace, path: &str) -> Option<u64> {
    let bytes = workspace.read_at_most(path, MAX_HASHED_SIZE).ok()??;
    (!bytes.is_empty()).then(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes))
}
