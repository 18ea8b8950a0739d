//! What modes remember from one game to the next, in the workspace.

use serde::{Deserialize, Serialize};

use crate::game::{Data, Memory};
use crate::workspace::stored::{self, Format};
use crate::workspace::{StorageError, Workspace};

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    remembered: Memory,
}

impl Format for Stored {}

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

/// The mode and its memory, if this is a sound file of that kind.
pub fn in_file<'a>(path: &'a str, text: &str) -> Option<(&'a str, Memory)> {
    let mode = path.strip_prefix("memory/")?.strip_suffix(".json")?;
    Some((mode, stored::from_json::<Stored>(text).ok()?.remembered))
}

/// One value from two that were both changed: the larger number, the union of lists, and maps
/// field by field. What `base` held and one side has taken out stays out. `None` if there is no
/// value that holds both.
pub fn merged(base: Option<&Data>, ours: &Data, theirs: &Data) -> Option<Data> {
    match (ours, theirs) {
        _ if ours == theirs || base == Some(theirs) => Some(ours.clone()),
        _ if base == Some(ours) => Some(theirs.clone()),
        (Data::Bool(_), Data::Bool(_)) => Some(true.into()),
        (Data::Number(a), Data::Number(b)) => {
            Some(if a.as_f64() >= b.as_f64() { ours } else { theirs }.clone())
        }
        (Data::Array(ours), Data::Array(theirs)) => {
            let base = base.and_then(Data::as_array).map_or(&[][..], Vec::as_slice);
            let kept = ours.iter().filter(|it| theirs.contains(it) || !base.contains(it));
            let added = theirs.iter().filter(|it| !ours.contains(it) && !base.contains(it));
            Some(kept.chain(added).cloned().collect())
        }
        (Data::Object(ours), Data::Object(theirs)) => {
            let mut both = theirs.clone();
            for (name, value) in ours {
                let value = match theirs.get(name) {
                    Some(other) => merged(base.and_then(|base| base.get(name)), value, other)?,
                    None => value.clone(),
                };
                both.insert(name.clone(), value);
            }
            Some(both.into())
        }
        _ => None,
    }
}
