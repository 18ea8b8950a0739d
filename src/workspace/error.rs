//! What can go wrong with a file, in words that say what to do.

use std::fmt;
use std::io::{self, ErrorKind};

use super::stored::FormatError;
use crate::tr;

/// A file could not be read, written or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StorageError {
    pub action: FileOperation,
    /// The file, as the user would look for it.
    pub file: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileOperation {
    Read,
    Write,
    Remove,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{}", tr!("This is not the name of a file inside the workspace. \
        Use a plain name, with no \"..\", \"\\\" or drive letter."))]
    BadName,
    #[error("{}", tr!("It is a link that leads out of the workspace. Put a copy in its place."))]
    LinkLeadsOutside,
    #[error("{}", tr!("It is larger than the limit of {limit} MB. Check that it is the right file.",
        limit = *limit as f64 / f64::from(1 << 20)))]
    TooLarge { limit: u64 },
    #[error("{}", tr!("The disk is full. Delete something you no longer need."))]
    DiskFull,
    #[error("{}", tr!("The browser's storage is full. Download your work now, so that it is safe."))]
    BrowserFull,
    /// In the browser's own words.
    #[error("{}", tr!("The browser says: {reason}. Download your work now, so that it is safe.",
        reason = .0.trim_end_matches('.')))]
    BrowserRefuses(String),
    #[error("{}", tr!("The file or its folder is read-only. \
        Make it writable, or choose another folder with --workspace DIR."))]
    NotAllowed,
    #[error("{}", tr!("A folder or device has that name. Rename or move it."))]
    NotAFile,
    #[error("{}", tr!("A file stands where one of its folders should be. \
        Rename that file, or choose another folder with --workspace DIR."))]
    NotAFolder,
    #[error(transparent)]
    Format(FormatError),
    /// In the system's own words.
    #[error("{}", tr!("The system says: {reason}. Check that the drive is connected, \
        or choose another folder with --workspace DIR.", reason = .0.trim_end_matches('.')))]
    Other(String),
}

impl Cause {
    /// Whether it lies with the storage, so that the next save is likely to fail too.
    pub(super) fn is_lasting(&self) -> bool {
        !matches!(self, Self::BadName | Self::TooLarge { .. } | Self::Format(_))
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                Self::DiskFull
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::NotAllowed,
            ErrorKind::IsADirectory => Self::NotAFile,
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => Self::NotAFolder,
            ErrorKind::InvalidFilename => Self::BadName,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl fmt::Display for StorageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let what = match self.action {
            FileOperation::Read => tr!("Could not read {file}.", file = self.file),
            FileOperation::Write => tr!("Could not save {file}.", file = self.file),
            FileOperation::Remove => tr!("Could not delete {file}.", file = self.file),
        };
        let why = match (self.action, &self.cause) {
            (FileOperation::Read, Cause::NotAllowed) => {
                tr!("You are not allowed to read it. Ask its owner, or use a copy of your own.")
            }
            (_, cause) => cause.to_string(),
        };
        write!(formatter, "{what} {why}")
    }
}

impl std::error::Error for StorageError {}
