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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    BadName,
    LinkLeadsOutside,
    TooLarge {
        limit: u64,
    },
    DiskFull,
    BrowserFull,
    /// In the browser's own words.
    BrowserRefuses(String),
    NotAllowed,
    NotAFile,
    NotAFolder,
    Format(FormatError),
    /// In the system's own words.
    Other(String),
}

impl Cause {
    /// Whether it lies with the storage, so that the next save is likely to fail too.
    pub(super) fn is_lasting(&self) -> bool {
        !matches!(self, Self::BadName | Self::TooLarge { .. } | Self::Format(_))
    }

    fn explained(&self, action: FileOperation) -> String {
        match self {
            Self::BadName => tr!(
                "This is not the name of a file inside the workspace. Use a plain name, with no \"..\", \"\\\" or drive letter."
            ),
            Self::LinkLeadsOutside => {
                tr!("It is a link that leads out of the workspace. Put a copy in its place.")
            }
            Self::TooLarge { limit } => tr!(
                "It is larger than the limit of {limit} MB. Check that it is the right file.",
                limit = *limit as f64 / f64::from(1 << 20)
            ),
            Self::DiskFull => tr!("The disk is full. Delete something you no longer need."),
            Self::BrowserFull => {
                tr!("The browser's storage is full. Download your work now, so that it is safe.")
            }
            Self::BrowserRefuses(reason) => tr!(
                "The browser says: {reason}. Download your work now, so that it is safe.",
                reason = reason.trim_end_matches('.')
            ),
            Self::NotAllowed if action == FileOperation::Read => {
                tr!("You are not allowed to read it. Ask its owner, or use a copy of your own.")
            }
            Self::NotAllowed => tr!(
                "The file or its folder is read-only. Make it writable, or choose another folder with --workspace DIR."
            ),
            Self::NotAFile => tr!("A folder or device has that name. Rename or move it."),
            Self::NotAFolder => tr!(
                "A file stands where one of its folders should be. Rename that file, or choose another folder with --workspace DIR."
            ),
            Self::Format(error) => error.to_string(),
            Self::Other(reason) => tr!(
                "The system says: {reason}. Check that the drive is connected, or choose another folder with --workspace DIR.",
                reason = reason.trim_end_matches('.')
            ),
        }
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
        write!(formatter, "{what} {}", self.cause.explained(self.action))
    }
}

impl std::error::Error for StorageError {}
