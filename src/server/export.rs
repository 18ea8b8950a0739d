//! A class's work as a folder of ordinary hand-ins.

use super::store::{ClassId, Store, StoreError};
use crate::workspace::Workspace;

/// What an export did.
#[derive(Debug, Default)]
pub struct Exported {
    pub files: Vec<String>,
    /// The names of those who have saved nothing.
    pub without_work: Vec<String>,
    /// The names of those whose work is not in the folder, with the reason.
    pub failed: Vec<(String, String)>,
}

/// No file is replaced that holds work which the server lacks. A student whose work cannot be
/// written does not keep the others' from being exported.
pub fn export(store: &Store, class: ClassId, folder: &Workspace) -> Result<Exported, StoreError> {
    let mut exported = Exported::default();
    for student in store.students(class)? {
        let write = || match store.hand_in(class, student.id).map_err(|it| it.to_string())? {
            Some(hand_in) => hand_in.save_in(folder).map(Some).map_err(|it| it.to_string()),
            None => Ok(None),
        };
        match write() {
            Ok(Some(file)) => exported.files.push(file),
            Ok(None) => exported.without_work.push(student.name),
            Err(reason) => exported.failed.push((student.name, reason)),
        }
    }
    Ok(exported)
}
