//! Files in a plain folder that any editor can open.

use std::any::Any;
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::path::{below, split};
use super::{Cause, PRIVATE, Stamp, Storage, locked};

/// A file being written starts with this, until it is complete and takes its real name.
const UNFINISHED: &str = ".lifelab-saving-";

/// An unfinished file this old was left by a program that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// FAT, as on USB sticks, keeps times in steps of two seconds.
const COARSEST_CLOCK: Duration = Duration::from_secs(3);

pub(super) struct Disk {
    root: PathBuf,
    /// The folders already cleared of abandoned files.
    swept: Mutex<HashSet<PathBuf>>,
}

impl Disk {
    pub(super) fn new(root: PathBuf) -> Self {
        let root = std::path::absolute(&root).unwrap_or(root);
        Self { root, swept: Mutex::default() }
    }

    /// Where a path really is. Links are followed only while they stay in the workspace.
    fn locate(&self, path: &str) -> Result<PathBuf, Cause> {
        let mut place = self.root.clone();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            place.push(name);
            if place.is_symlink() {
                place = place.canonicalize().map_err(|_| Cause::LinkLeadsOutside)?;
                if !place.starts_with(self.root.canonicalize()?) {
                    return Err(Cause::LinkLeadsOutside);
                }
            }
        }
        Ok(place)
    }

    fn sweep_once(&self, folder: &Path) {
        if !locked(&self.swept).insert(folder.to_owned()) {
            return;
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED)
                && age().is_some_and(|age| age > ABANDONED_AFTER)
            {
                fs::remove_file(entry.path()).ok();
            }
        }
    }
}

impl Storage for Disk {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        let place = self.locate(path)?;
        // Look before opening: opening a named pipe would wait for ever.
        let Some(about) = if_there(fs::metadata(&place))? else { return Ok(None) };
        if !about.is_file() {
            return Err(Cause::NotAFile);
        }
        if about.len() > limit {
            return Err(Cause::TooLarge { limit });
        }
        let Some(file) = if_there(patiently(|| File::open(&place)))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(Cause::TooLarge { limit }) } else { Ok(Some(bytes)) }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        let place = self.locate(path)?;
        let folder = place.parent().ok_or(Cause::BadName)?;
        let old = fs::metadata(&place).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Cause::NotAFile);
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(Cause::NotAllowed);
        }
        make_writable_folder(folder)?;
        self.sweep_once(folder);

        let create = |path: &Path| File::create_new(path);
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, create)?;
        new.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            // Some shares and sticks have no permissions to keep.
            new.as_file().set_permissions(old.permissions()).ok();
        }
        flush(new.as_file())?;
        let finished = new.into_temp_path();
        Ok(patiently(|| fs::rename(&finished, &place))?)
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        // Of a link, only the link itself goes.
        let (folder, name) = split(path);
        let place = self.locate(folder)?.join(name);
        if_there(patiently(|| fs::remove_file(&place)))?;
        Ok(())
    }

    fn exists(&self, path: &str) -> bool {
        self.locate(path).is_ok_and(|place| place.is_file())
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let mut files = BTreeMap::new();
        let mut folders = Vec::from_iter(self.locate(folder).is_ok().then(|| folder.to_owned()));
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(below(&self.root, &folder)).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                if name.starts_with('.') {
                    continue;
                }
                let path = if folder.is_empty() { name } else { format!("{folder}/{name}") };
                // A link to a folder is not entered, as it may lead in a circle.
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(path);
                } else if let Some(about) =
                    fs::metadata(entry.path()).ok().filter(|it| it.is_file())
                {
                    files.insert(path, stamp(&about));
                }
            }
        }
        files
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.root)
    }

    /// Where locks are not to be had, as on some shares, work goes on without one.
    fn lock(&self) -> Option<Box<dyn Any>> {
        let place = self.locate(&format!("{PRIVATE}/lock")).ok()?;
        make_writable_folder(place.parent()?).ok()?;
        let file = File::options().write(true).create(true).truncate(false).open(place).ok()?;
        file.lock().ok()?;
        Some(Box::new(Lock(file)))
    }
}

struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough while a child process that is just starting shares the file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

fn make_writable_folder(folder: &Path) -> Result<(), Cause> {
    // The system would let an administrator write there, but a read-only folder is meant to be
    // left alone. On Windows, that mark on a folder means something else.
    let nearest = folder.ancestors().find_map(|folder| fs::metadata(folder).ok());
    if cfg!(unix) && nearest.is_some_and(|about| about.permissions().readonly()) {
        return Err(Cause::NotAllowed);
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Puts a file's bytes on the disk, so that a power cut cannot leave an empty file in its place.
fn flush(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// On Windows, a scanner or an editor often holds a file for a moment just after it changed.
fn patiently<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const RETRIES: usize = if cfg!(windows) { 10 } else { 0 };
    for pause in [Duration::from_millis(15); RETRIES] {
        match work() {
            Err(e) if matches!(e.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                std::thread::sleep(pause);
            }
            result => return result,
        }
    }
    work()
}

fn if_there<T>(result: io::Result<T>) -> Result<Option<T>, Cause> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn stamp(about: &Metadata) -> Stamp {
    let modified = about.modified().ok();
    // A time ahead of ours comes from a server with another clock, and has no age to trust.
    let age = modified.and_then(|time| time.elapsed().ok());
    Stamp {
        length: about.len(),
        mark: BuildHasherDefault::<DefaultHasher>::new().hash_one((modified, about.created().ok())),
        fresh: age.is_none_or(|age| age < COARSEST_CLOCK),
    }
}
