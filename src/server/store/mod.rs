//! The server's data, in one SQLite file. A change is on the disk before its function returns.

mod classes;
mod feedback;
mod gallery;
mod questions;
mod students;
mod work;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use classes::{Class, ClassId};
pub use students::{Member, StudentRow};
pub(super) use students::{checked_name, name_is_taken};

use crate::remote::api::{Refusal, RefusalKind};
use crate::tr;
use crate::workspace::locked;
use crate::workspace::stored::FormatError;

/// SQLite's `user_version`.
const VERSION: u32 = 1;

/// Commands may open it while a server has it open.
pub struct Store {
    writer: Mutex<Connection>,
    /// The idle ones. A read never waits for a write, or for somebody else's long read.
    readers: Mutex<Vec<Connection>>,
    file: PathBuf,
    /// Why the last write failed, if the disk was the cause.
    problem: Mutex<Option<StoreError>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("{}", tr!("The server's disk is full, so it cannot save."))]
    Full,
    #[error("{}", tr!("The server cannot read or write its data: {reason}.", reason = .0))]
    Broken(String),
    #[error("{}", tr!("The classes in {file} cannot be opened. {reason}", file = file.display(), reason))]
    Unopened { file: PathBuf, reason: Box<Self> },
    #[error(transparent)]
    Format(#[from] FormatError),
    /// What was asked cannot be done.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

impl Store {
    pub const FILE: &str = "classes.sqlite";

    /// Where the data is unless `--data` says otherwise.
    pub fn usual_folder() -> PathBuf {
        let folders = directories::ProjectDirs::from("", "", "lifelab");
        folders.map_or_else(PathBuf::new, |it| it.data_local_dir().to_owned()).join("classes")
    }

    /// It makes the folder and the file if they are not there.
    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join(Self::FILE);
        let open = || {
            make_private(folder, &file).map_err(|error| StoreError::Broken(error.to_string()))?;
            let mut writer = connect(&file)?;
            migrate(&mut writer)?;
            let (readers, problem) = (vec![connect_reader(&file)?].into(), None.into());
            Ok(Self { writer: writer.into(), readers, file: file.clone(), problem })
        };
        open()
            .map_err(|reason| StoreError::Unopened { file: file.clone(), reason: Box::new(reason) })
    }

    /// Lets the database grow only up to this many pages. Beyond them, SQLite fails just as it does
    /// on a full disk.
    pub fn limit_pages(&self, most: u32) -> Result<()> {
        let pragma = format!("PRAGMA max_page_count = {most}");
        Ok(locked(&self.writer).query_row(&pragma, [], |_| Ok(()))?)
    }

    pub(super) fn problem(&self) -> Option<StoreError> {
        locked(&self.problem).clone()
    }

    /// All that `work` reads is of one moment.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = locked(&self.readers).pop();
        let mut reader = idle.map_or_else(|| connect_reader(&self.file), Ok)?;
        let result = work(&*reader.transaction()?);
        locked(&self.readers).push(reader);
        result
    }

    /// All or nothing.
    fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut writer = locked(&self.writer);
        let changes_before = writer.total_changes();
        let attempt = || {
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        let result = attempt();
        match &result {
            Ok(_) if writer.total_changes() > changes_before => *locked(&self.problem) = None,
            Err(error @ (StoreError::Full | StoreError::Broken(_))) => {
                *locked(&self.problem) = Some(error.clone());
            }
            _ => {}
        }
        result
    }

    /// Deleted rows are overwritten in the database, but its log still holds copies of them.
    fn empty_log(&self) -> Result<()> {
        Ok(locked(&self.writer).query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }
}

/// The folder may be there already, and open to others. SQLite's other files follow this one's rights.
fn make_private(folder: &Path, file: &Path) -> std::io::Result<()> {
    let (mut builder, mut options) = (std::fs::DirBuilder::new(), std::fs::File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    builder.recursive(true).create(folder)?;
    // To open and close a database that is in use would drop this process's locks on it.
    match options.write(true).create_new(true).open(file) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn connect(file: &Path) -> Result<Connection> {
    let connection = Connection::open(file)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    Ok(connection)
}

/// There may be one for each handler, and each write empties their caches anyway.
fn connect_reader(file: &Path) -> Result<Connection> {
    let connection = connect(file)?;
    connection.execute_batch("PRAGMA cache_size = 64")?;
    Ok(connection)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    match transaction.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? {
        0 => {
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.pragma_update(None, "user_version", VERSION)?;
        }
        VERSION => {}
        newer => return Err(FormatError::Newer { version: newer.into() }.into()),
    }
    Ok(transaction.commit()?)
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            _ => Self::Broken(error.to_string()),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Refused(refusal) => refusal,
            error => RefusalKind::Storage.because(error),
        }
    }
}

/// SQLite has no unsigned numbers. No revision, time or size comes near the sign bit.
fn unsigned(row: &rusqlite::Row, column: &str) -> rusqlite::Result<u64> {
    row.get(column).map(i64::cast_unsigned)
}
