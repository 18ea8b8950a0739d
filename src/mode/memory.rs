//! What modes remember from one game to the next, in the workspace.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{Data, Memory};
use crate::workspace::stored::{self, Format};
use crate::workspace::{StorageError, Workspace};

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    remembered: Memory,
}

impl Format for Stored {}

/// A game's memory before and after its hooks have remembered something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryChange {
    pub before: Arc<Memory>,
    pub after: Arc<Memory>,
}

pub fn path(mode: &str) -> String {
    format!("memory/{mode}.json")
}

/// A damaged file is reported by the workspace, and the mode starts with what could be recovered.
pub fn load(workspace: &Workspace, mode: &str) -> Memory {
    workspace.load_json::<Stored>(&path(mode)).unwrap_or_default().remembered
}

/// Sets values, whatever they were.
pub fn store(workspace: &Workspace, mode: &str, news: Memory) -> Result<(), StorageError> {
    workspace
        .update_json(&path(mode), |stored: &mut Stored| stored.remembered.extend(news))
        .map(drop)
}

/// Stores what one game has changed, and keeps what other games have stored without its knowing.
pub fn update(
    workspace: &Workspace,
    mode: &str,
    MemoryChange { before, after }: &MemoryChange,
) -> Result<(), StorageError> {
    let apply = |stored: &mut Stored| {
        for (name, ours) in after.iter().filter(|(name, ours)| before.get(*name) != Some(ours)) {
            let theirs = stored.remembered.get(name);
            let both = theirs.and_then(|theirs| merged(before.get(name), ours, theirs));
            stored.remembered.insert(name.clone(), both.unwrap_or_else(|| ours.clone()));
        }
    };
    workspace.update_json(&path(mode), apply).map(drop)
}

/// The mode and its memory, if this is a sound file of that kind.
pub fn in_file<'a>(path: &'a str, text: &str) -> Option<(&'a str, Memory)> {
    let mode = path.strip_prefix("memory/")?.strip_suffix(".json")?;
    Some((mode, stored::from_json::<Stored>(text).ok()?.remembered))
}

/// One value from two that were both changed: the better number, the union of lists, and maps
/// field by field. What `base` held and one side has taken out stays out. `None` if there is no
/// value that holds both. Without a base, the order of the two does not matter.
pub fn merged(base: Option<&Data>, ours: &Data, theirs: &Data) -> Option<Data> {
    match (ours, theirs) {
        _ if ours == theirs || base == Some(theirs) => Some(ours.clone()),
        _ if base == Some(ours) => Some(theirs.clone()),
        (Data::Bool(_), Data::Bool(_)) => Some(true.into()),
        (Data::Number(_), Data::Number(_)) => Some(better(base, ours, theirs).clone()),
        (Data::Array(our_items), Data::Array(their_items)) => {
            let base = base.and_then(Data::as_array).map_or(&[][..], Vec::as_slice);
            // The longer list gives the order.
            let we_lead =
                (our_items.len(), ours.to_string()) > (their_items.len(), theirs.to_string());
            let (first, second) =
                if we_lead { (our_items, their_items) } else { (their_items, our_items) };
            let kept = first.iter().filter(|it| second.contains(it) || !base.contains(it));
            let added = second.iter().filter(|it| !first.contains(it) && !base.contains(it));
            Some(kept.chain(added).cloned().collect())
        }
        (Data::Object(ours), Data::Object(theirs)) => {
            let mut both = serde_json::Map::new();
            for (name, value) in ours.iter().chain(theirs) {
                let was = base.and_then(|base| base.get(name));
                match (ours.get(name), theirs.get(name)) {
                    (Some(ours), Some(theirs)) => {
                        both.insert(name.clone(), merged(was, ours, theirs)?)
                    }
                    _ if was == Some(value) => None,
                    _ => both.insert(name.clone(), value.clone()),
                };
            }
            Some(both.into())
        }
        _ => None,
    }
}

/// The larger of two numbers, or the smaller if both have lowered `base`, as best times do.
fn better<'a>(base: Option<&Data>, ours: &'a Data, theirs: &'a Data) -> &'a Data {
    // The text decides between 1 and 1.0.
    let rank = |number: &Data| (number.as_f64(), number.to_string());
    let (smaller, larger) = if rank(ours) < rank(theirs) { (ours, theirs) } else { (theirs, ours) };
    if base.and_then(Data::as_f64) > larger.as_f64() { smaller } else { larger }
}
