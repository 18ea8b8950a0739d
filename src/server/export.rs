//! A class's work as a folder of ordinary hand-ins, with the teacher's gradebook beside them.

use super::store::{ClassId, Store, StoreError};
use crate::classroom::feedback::Gradebook;
use crate::workspace::{StorageError, Workspace};

/// What an export did.
#[derive(Debug, Default)]
pub struct Exported {
    pub files: Vec<String>,
    /// The names of those who have saved nothing.
    pub without_work: Vec<String>,
    /// The names of those whose work is not in the folder, with the reason.
    pub failed: Vec<(String, String)>,
    /// Whether there is feedback, which is then in the folder's [`Gradebook::FILE`].
    pub has_gradebook: bool,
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
    let gradebook = store.gradebook(class)?;
    if !gradebook.students.is_empty() {
        match add_gradebook(&gradebook, folder) {
            Ok(()) => exported.has_gradebook = true,
            Err(error) => exported.failed.push((Gradebook::FILE.to_owned(), error.to_string())),
        }
    }
    Ok(exported)
}

fn add_gradebook(gradebook: &Gradebook, folder: &Workspace) -> Result<(), StorageError> {
    let mut saved: Gradebook = folder.read_json(Gradebook::FILE)?.unwrap_or_default();
    saved.join(gradebook);
    folder.write_json(Gradebook::FILE, &saved)
}
