//! JSON files in a workspace, and getting over a damaged one.

use std::fmt;

use serde::Serialize;

use super::stored::{self, Format, FormatError};
use super::{Cause, FileOperation, PRIVATE, StorageError, Workspace, first_free, locked};
use crate::base::bytes_to_text;
use crate::tr;

/// A damaged file that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamagedFile {
    pub file: String,
    /// Where its bytes are now. `None` if nothing could be written, so they are still in place.
    pub kept_as: Option<String>,
    /// Whether a sound backup took its place.
    pub recovered: bool,
}

impl Workspace {
    /// Reads a [stored] file, and changes nothing if it is damaged.
    pub fn read_json<T: Format>(&self, path: &str) -> Result<Option<T>, StorageError> {
        let Some(bytes) = self.read_bytes(path)? else { return Ok(None) };
        let unreadable = |error| self.error(FileOperation::Read, path, Cause::Format(error));
        stored::from_json(&bytes_to_text(&bytes)).map(Some).map_err(unreadable)
    }

    pub fn write_json<T: Serialize + Format>(
        &self,
        path: &str,
        value: &T,
    ) -> Result<(), StorageError> {
        self.write(path, &stored::to_json(value))
    }

    /// Reads a file that only the product writes, such as progress. A missing one is the default.
    /// A damaged one is set aside, [reported](Self::take_damaged_files), and replaced by the backup that
    /// [`update_json`](Self::update_json) keeps. One from a newer release is an error.
    pub fn load_json<T: Format + Serialize + Default>(
        &self,
        path: &str,
    ) -> Result<T, StorageError> {
        match self.read_json(path) {
            Err(error) if is_damage(&error) => {
                self.exclusively(|| Ok(self.read_or_recover(path)?.0))
            }
            result => result.map(Option::unwrap_or_default),
        }
    }

    /// Loads a file, changes it and saves it with a backup, while other windows wait, so that no
    /// window undoes another's change. Gives the new value.
    pub fn update_json<T>(&self, path: &str, change: impl FnOnce(&mut T)) -> Result<T, StorageError>
    where
        T: Format + Serialize + Default,
    {
        self.exclusively(|| {
            let (mut value, may_replace) = self.read_or_recover(path)?;
            may_replace?;
            change(&mut value);
            let json = stored::to_json(&value);
            if self.read_bytes(path)?.as_deref() != Some(json.as_bytes()) {
                self.write(path, &json)?;
                // The change is safe; without room for a new backup, the old one stays.
                self.write(&backup_of(path), &json).ok();
            }
            Ok(value)
        })
    }

    /// Deletes a file that [`update_json`](Self::update_json) has written, and its backup.
    pub fn remove_json(&self, path: &str) -> Result<(), StorageError> {
        self.remove(&backup_of(path))?;
        self.remove(path)
    }

    /// The damaged files met since the last call. Tell the user about each.
    pub fn take_damaged_files(&self) -> Vec<DamagedFile> {
        std::mem::take(&mut locked(&self.shared.damage))
    }

    /// The best value to be had, and an error if a damaged file is not yet safe elsewhere.
    fn read_or_recover<T>(&self, path: &str) -> Result<(T, Result<(), StorageError>), StorageError>
    where
        T: Format + Serialize + Default,
    {
        match self.read_json(path) {
            Err(error) if is_damage(&error) => {}
            result => return Ok((result?.unwrap_or_default(), Ok(()))),
        }
        let backup = self.read_json::<T>(&backup_of(path)).ok().flatten();
        let recovered = backup.is_some();
        let value = backup.unwrap_or_default();
        let kept =
            self.set_aside(path).and_then(|kept| self.write_json(path, &value).map(|()| kept));
        let kept_as = kept.as_ref().ok().map(|kept| self.shown(kept));
        let damage = DamagedFile { file: self.shown(path), kept_as, recovered };
        let mut reports = locked(&self.shared.damage);
        if !reports.contains(&damage) {
            reports.push(damage);
        }
        Ok((value, kept.map(drop)))
    }

    fn set_aside(&self, path: &str) -> Result<String, StorageError> {
        let bytes = self.read_bytes(path)?.unwrap_or_default();
        let is_taken =
            |name: &str| self.read_bytes(name).is_ok_and(|b| b.is_some_and(|b| b != bytes));
        let name = first_free(|suffix| format!("{path}.damaged{suffix}"), |name| !is_taken(name));
        self.write_bytes(&name, &bytes)?;
        Ok(name)
    }
}

/// It has no hidden folder inside the private one, so a listing of that finds it.
fn backup_of(path: &str) -> String {
    format!("{PRIVATE}/backup/{}", path.trim_start_matches('.'))
}

fn is_damage(error: &StorageError) -> bool {
    matches!(&error.cause, Cause::Format(error) if !matches!(error, FormatError::Newer { .. }))
}

impl fmt::Display for DamagedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let message = if self.recovered {
            tr!("{file} was damaged, so its backup is used.", file = self.file)
        } else {
            tr!(
                "{file} was damaged and had no backup, so it starts afresh. Your scripts are not affected.",
                file = self.file
            )
        };
        formatter.write_str(&message)?;
        match &self.kept_as {
            Some(file) => write!(formatter, " {}", tr!("It is kept as {file}.", file)),
            None => Ok(()),
        }
    }
}
