//! What a server asks of a part before it joins or keeps it: that every system can write its
//! files, and that joining it takes seconds at most. Real work stays far below these limits.

use super::HandIn;
use super::items::ItemKind;
use crate::lesson::LessonError;
use crate::mode::memory;
use crate::tr;
use crate::workspace::path::{file_name, is_special_on_windows, top};
use crate::workspace::{is_valid_path, stored};

/// In bytes: what disks take for a name, and what leaves room for a workspace's folder on macOS.
const MAX_NAME_LENGTH: usize = 255;
const MAX_PATH_LENGTH: usize = 600;

/// Of one item, those that nothing has replaced. Each is compared with each.
const MAX_RIVALS: usize = 100;
const MAX_VERSIONS: usize = 200_000;

/// In a file whose JSON the join reads.
const MAX_VALUES: usize = 50_000;

/// A join writes the file of a part's answers or remembered values once for each of them.
const MAX_ITEMS: usize = 2_000;
const MAX_REWRITTEN_BYTES: usize = 200 << 20;

impl HandIn {
    /// `path` is the part's.
    pub(crate) fn check_part(&self, path: &str) -> Result<(), LessonError> {
        let mut paths = self.files.keys().map(String::as_str).chain([path]);
        if let Some(path) = paths.find(|path| !suits_every_system(path)) {
            return Err(LessonError(tr!(
                "Not every computer can save a file called \"{file}\". Give it a short name without special signs.",
                file = path.chars().take(200).collect::<String>().escape_debug()
            )));
        }
        let mut folders = self.files.keys().flat_map(|path| folders_of(path));
        if let Some(path) = folders.find(|folder| self.files.contains_key(*folder)) {
            return Err(Self::file_and_folder(path));
        }
        if self.has_too_many_versions() || self.has_too_many_values() {
            return Err(LessonError(tr!(
                "{file} has more entries or versions than the server can join.",
                file = path
            )));
        }
        Ok(())
    }

    /// Whether a part stands for files, and not for their deletion.
    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty() || !self.progress.is_empty()
    }

    /// What counts towards the most files of a hand-in.
    pub(crate) fn entries(&self) -> usize {
        self.files.len() + self.progress.values().map(|it| 1 + it.steps.len()).sum::<usize>()
    }

    pub(crate) fn file_and_folder(path: &str) -> LessonError {
        LessonError(tr!("{file} is the name of a file and of a folder. Rename one.", file = path))
    }

    fn has_too_many_versions(&self) -> bool {
        let counts = || self.ancestry.values().map(|it| it.counts());
        counts().any(|(rivals, _)| rivals > MAX_RIVALS)
            || counts().map(|(_, all)| all).sum::<usize>() > MAX_VERSIONS
    }

    fn has_too_many_values(&self) -> bool {
        let is_read = |path: &str| {
            let is_remembered = matches!(ItemKind::of(path), ItemKind::Remembered { .. });
            is_remembered
                || top(path) == "memory"
                || ["journal.json", "originals.json"].contains(&file_name(path))
        };
        let others = self.ancestry.values().flat_map(|it| &it.others).flatten();
        let read = self.files.iter().chain(others).filter(|(path, _)| is_read(path));
        if read.map(|(_, it)| stored::count_values(&it.bytes())).sum::<usize>() > MAX_VALUES {
            return true;
        }
        let memories = self.files.iter().filter_map(|(path, content)| {
            Some((memory::in_file(path, content.as_text())?.1.len(), content.as_text().len()))
        });
        // A step has up to three answers.
        let answers =
            self.progress.values().map(|it| (3 * it.steps.len(), stored::to_json(it).len()));
        self.ancestry.len() > MAX_ITEMS
            || memories.chain(answers).any(|(items, bytes)| {
                items > MAX_ITEMS || items.saturating_mul(bytes) > MAX_REWRITTEN_BYTES
            })
    }
}

/// The paths of all folders that a path lies in.
pub(crate) fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

fn suits_every_system(path: &str) -> bool {
    let suits = |name: &str| name.len() <= MAX_NAME_LENGTH && !is_special_on_windows(name);
    path.len() <= MAX_PATH_LENGTH && is_valid_path(path) && path.split('/').all(suits)
}
