//! Reads folders and the zip files in them into one list of files, each known by its content.

use std::collections::BTreeSet;

use super::archive::{Archive, ArchiveError};
use super::platform::ExportPath;
use super::worksheet::Worksheet;
use crate::base::bytes_to_text;
use crate::classroom::HandIn;
use crate::classroom::feedback::{Feedback, Gradebook};
use crate::classroom::hand_in::LEDGER;
use crate::lesson::LessonError;
use crate::lesson::files::MAX_TEXT_SIZE;
use crate::tr;
use crate::workspace::path::file_name;
use crate::workspace::{Settings, StorageError, Workspace, tidy};

/// Zip files inside zip files are opened to this depth.
const MAX_DEPTH: usize = 3;

/// For one zip file, both packed and unpacked.
const MAX_ZIP_BYTES: u64 = 512 << 20;

/// What an entry counts as at least, which limits their number too.
const ENTRY_BYTES: u64 = 4 << 10;

const OTHER_ARCHIVES: [&str; 6] = [".7z", ".rar", ".tar", ".gz", ".tgz", ".xz"];
const OTHER_ARCHIVE_MAGIC: [&[u8]; 4] = [b"7z\xBC\xAF", b"Rar!", b"\x1F\x8B", b"\xFD7zXZ"];

/// Files to mark. Nothing is ever written there.
#[derive(Clone, Debug)]
pub struct Folder {
    pub files: Workspace,
    pub paths: Vec<String>,
}

pub(super) struct ScannedFile {
    /// Its path in the folder, in which a zip file counts as a subfolder. No two are equal.
    pub place: String,
    pub address: ExportPath,
    /// In seconds since 1970.
    pub modified: Option<u64>,
    pub kind: FileKind,
}

pub(super) enum FileKind {
    HandIn(Box<HandIn>),
    Script(String),
    /// Settings, progress and the like.
    Json(String),
    Worksheet(Worksheet),
    /// A return file or a gradebook. A student could have written it, so it is never read.
    Feedback,
    /// It may well be work, but cannot be read for this reason.
    Unusable(ReadError),
    Other,
}

/// Why a file among the hand-ins cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("{}", tr!("The file is missing."))]
    Missing,
    #[error(transparent)]
    Storage(StorageError),
    /// In bytes.
    #[error("{}", tr!("It is larger than the limit of {limit} MB.", limit = limit >> 20))]
    TooLarge { limit: u64 },
    #[error("{}", tr!("This script is larger than the limit of 1 MB."))]
    ScriptTooLarge,
    #[error(transparent)]
    HandIn(LessonError),
    #[error("{}", tr!("The zip file is damaged, locked or of a rare kind ({reason}). \
        Unpack it first.", reason = .0))]
    Zip(ArchiveError),
    #[error("{}", tr!("The zip file is empty."))]
    ZipEmpty,
    #[error("{}", tr!("It lies inside too many zip files. Unpack it first."))]
    ZipTooDeep,
    #[error("{}", tr!("The zip file holds too much to be opened here. Unpack it first."))]
    ZipTooFull,
    #[error("{}", tr!("Of packed files, only zip files are opened. Unpack it first."))]
    OtherArchive,
}

#[derive(Default)]
struct Scan {
    files: Vec<ScannedFile>,
    places: BTreeSet<String>,
}

impl Folder {
    pub fn whole(files: Workspace) -> Self {
        Self { paths: files.list(""), files }
    }

    /// The paths of the ledgers of the workspaces in it. They hold the open conflicts, and no
    /// listing has them.
    fn ledgers(&self) -> BTreeSet<String> {
        let roots = self.paths.iter().filter_map(|path| path.strip_suffix(Settings::FILE));
        roots.map(|root| format!("{root}{LEDGER}")).filter(|it| self.files.exists(it)).collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        // The report may be passed on, so it does not say where the teacher keeps the folder.
        let unplaced = |error| ReadError::Storage(StorageError { file: path.to_owned(), ..error });
        self.files.read_at_most(path, size_limit(path)).map_err(unplaced)?.ok_or(ReadError::Missing)
    }

    fn modified(&self, path: &str) -> Option<u64> {
        let time = self.files.folder()?.join(path).metadata().ok()?.modified().ok()?;
        Some(time.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs())
    }
}

impl ScannedFile {
    /// Without its folders, and without what a platform has put in front of it.
    pub fn name(&self) -> &str {
        file_name(&self.address.path)
    }
}

/// All files in the folders and their zip files, sorted by place.
pub(super) fn files_in(folders: &[Folder]) -> Vec<ScannedFile> {
    let mut scan = Scan::default();
    for folder in folders {
        for path in folder.paths.iter().chain(&folder.ledgers()).filter(|path| !is_clutter(path)) {
            scan.add(path, folder.modified(path), folder.read(path), 0, MAX_ZIP_BYTES);
        }
    }
    scan.files.sort_by(|a, b| a.place.cmp(&b.place));
    scan.files
}

impl Scan {
    /// Adds a file, or the files in a zip file, and gives how much of `budget` unpacking took.
    fn add(
        &mut self,
        place: &str,
        modified: Option<u64>,
        bytes: Result<Vec<u8>, ReadError>,
        depth: usize,
        budget: u64,
    ) -> u64 {
        let place = self.free_place(&place.replace(char::is_control, " "));
        let name = file_name(&place).to_lowercase();
        let kind = match bytes {
            Err(reason) => FileKind::Unusable(reason),
            Ok(bytes) if is_zip(&name, &bytes) => {
                match self.unpack(&place, &bytes, depth, budget) {
                    Ok(used) => return used,
                    Err(kind) => kind,
                }
            }
            Ok(bytes) => kind_of(&name, &bytes),
        };
        self.files.push(ScannedFile { address: ExportPath::of(&place), place, modified, kind });
        0
    }

    /// A zip file that gives no files is listed itself, as the kind in the error.
    fn unpack(
        &mut self,
        place: &str,
        zip: &[u8],
        depth: usize,
        budget: u64,
    ) -> Result<u64, FileKind> {
        let mut archive =
            Archive::open(zip).map_err(|error| FileKind::Unusable(ReadError::Zip(error)))?;
        if archive.is_document() {
            return Err(FileKind::Other);
        }
        if depth == MAX_DEPTH {
            return Err(FileKind::Unusable(ReadError::ZipTooDeep));
        }
        let mut entries = archive.entries();
        entries.retain(|entry| !is_clutter(&entry.name));
        if entries.is_empty() {
            return Err(FileKind::Unusable(ReadError::ZipEmpty));
        }
        let listing = ENTRY_BYTES * entries.len() as u64;
        let mut left =
            budget.checked_sub(listing).ok_or(FileKind::Unusable(ReadError::ZipTooFull))?;
        for entry in entries {
            let limit = size_limit(&entry.name);
            let bytes = if entry.size > limit {
                Err(ReadError::TooLarge { limit })
            } else if entry.size > left {
                Err(ReadError::ZipTooFull)
            } else {
                left -= entry.size;
                archive.read(&entry).map_err(ReadError::Zip)
            };
            // A student's zip file gets only a part of what is left, so it cannot stop the others.
            let inner = format!("{place}/{}", entry.name);
            left -= self.add(&inner, entry.modified, bytes, depth + 1, left / 4);
        }
        Ok(budget - left)
    }

    fn free_place(&mut self, wanted: &str) -> String {
        let name = file_name(wanted);
        let ending = name.rfind('.').map_or(0, |dot| name.len() - dot);
        let (start, ending) = wanted.split_at(wanted.len() - ending);
        let mut place = wanted.to_owned();
        let mut number = 1;
        while !self.places.insert(place.clone()) {
            // Counting up one by one would be slow for thousands of equal names.
            number = if number < 9 { number + 1 } else { number + self.places.len() };
            place = format!("{start} ({number}){ending}");
        }
        place
    }
}

/// Tells what a file is from its content and its name, which must be in lower case.
fn kind_of(name: &str, bytes: &[u8]) -> FileKind {
    if OTHER_ARCHIVES.iter().any(|ending| name.ends_with(ending))
        || OTHER_ARCHIVE_MAGIC.iter().any(|magic| bytes.starts_with(magic))
    {
        return FileKind::Unusable(ReadError::OtherArchive);
    }
    let is_hand_in = HandIn::recognises(bytes);
    if !is_hand_in && (Feedback::recognises(bytes) || Gradebook::recognises(bytes)) {
        return FileKind::Feedback;
    }
    if name.contains(&format!(".{}", HandIn::EXTENSION)) || is_hand_in {
        return match HandIn::from_bytes(bytes) {
            Ok(hand_in) => FileKind::HandIn(Box::new(hand_in)),
            Err(error) => FileKind::Unusable(ReadError::HandIn(error)),
        };
    }
    if name.ends_with(".json") && !name.contains(".rhai") {
        return FileKind::Json(bytes_to_text(bytes).into_owned());
    }
    if bytes.len() as u64 > MAX_TEXT_SIZE && name.contains(".rhai") {
        return FileKind::Unusable(ReadError::ScriptTooLarge);
    }
    if bytes.len() as u64 > MAX_TEXT_SIZE && !name.ends_with(".csv") {
        return FileKind::Other;
    }
    let text = bytes_to_text(bytes);
    let is_document = text.trim_start().starts_with(['<', '{', '%']) || text.contains('\0');
    let may_be_code = text.contains("fn ") && !name.ends_with(".md");
    if let Some(worksheet) = Worksheet::parse(&text) {
        FileKind::Worksheet(worksheet)
    } else if name.ends_with(".rhai") || !is_document && (may_be_code || name.contains(".rhai")) {
        FileKind::Script(tidy(&text))
    } else {
        FileKind::Other
    }
}

fn is_zip(name: &str, bytes: &[u8]) -> bool {
    let is_another_archive = OTHER_ARCHIVE_MAGIC.iter().any(|magic| bytes.starts_with(magic));
    bytes.starts_with(b"PK\x03\x04")
        || name.ends_with(".zip") && !is_another_archive && !HandIn::recognises(bytes)
}

fn size_limit(path: &str) -> u64 {
    if path.to_lowercase().contains(".zip") { MAX_ZIP_BYTES } else { HandIn::MAX_BYTES }
}

/// What operating systems add to a folder without anybody's knowledge.
fn is_clutter(path: &str) -> bool {
    let names = ["__macosx", "thumbs.db", "desktop.ini"];
    let path = path.strip_suffix(LEDGER).unwrap_or(path);
    path.split('/').any(|part| part.starts_with('.') || names.contains(&&*part.to_lowercase()))
}
