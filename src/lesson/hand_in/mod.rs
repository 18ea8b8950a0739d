//! A student's work as one file.

mod import;

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

pub(super) use import::SET_ASIDE;
pub use import::{Conflict, Imported};

use super::shelf::{LESSONS, OTHER_WORK, is_lesson_name};
use super::{Lesson, LessonError, Progress, Work, names};
use crate::tr;
use crate::workspace::{Workspace, decode_verbatim, is_valid_path, stored, tidy};

const MOST_FILES: usize = 5_000;
const LONGEST_NAME: usize = 100;

/// A `.lifelab` file. It holds no settings, so no key for the assistant either.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    pub name: String,
    /// By lesson.
    #[serde(default)]
    pub progress: BTreeMap<String, Progress>,
    /// By their paths in the workspace.
    pub files: BTreeMap<String, Content>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a file is neither a text nor base64")]
pub enum Content {
    Text(String),
    Bytes { base64: String },
}

impl HandIn {
    pub const EXTENSION: &str = "lifelab";

    /// In bytes.
    pub const LARGEST: u64 = 16 << 20;

    /// Packs a workspace, and says which files were left out and why. Lessons go in first, so
    /// that a huge pattern cannot crowd them out.
    pub fn collect(workspace: &Workspace, name: &str) -> Result<(Self, Vec<String>), LessonError> {
        let mut hand_in = Self { name: one_line(name), ..Self::default() };
        if hand_in.name.is_empty() {
            return Err(LessonError(tr!("A hand-in needs your name, so that it can be marked.")));
        }
        let mut paths = Vec::new();
        for lesson in lessons_begun(workspace) {
            paths.extend(workspace.list(&lesson));
            hand_in.progress.insert(lesson.clone(), Progress::load(workspace, &lesson)?);
        }
        paths.extend(OTHER_WORK.iter().flat_map(|folder| workspace.list(folder)));
        paths.retain(|path| is_carried(path));
        if paths.is_empty() {
            return Err(LessonError(tr!(
                "There is no work to hand in yet in {folder}. Open a lesson first, or name your folder with --workspace DIR.",
                folder = workspace.shown("")
            )));
        }
        let left_out = hand_in.pack(workspace, paths);
        Ok((hand_in, left_out))
    }

    /// A teacher's lesson as a file that students can import.
    pub fn of_lesson(lesson: &Lesson) -> Self {
        let file =
            |(path, text)| (format!("{LESSONS}/{}/{path}", lesson.name), Content::Text(text));
        Self { files: lesson.files.below("").into_iter().map(file).collect(), ..Self::default() }
    }

    fn pack(&mut self, workspace: &Workspace, paths: Vec<String>) -> Vec<String> {
        let mut left_out = Vec::new();
        let mut room = (Self::LARGEST as usize).saturating_sub(written_length(self));
        for path in paths {
            match workspace.read_at_most(&path, Self::LARGEST) {
                Err(error) => left_out.push(error.to_string()),
                Ok(None) => {}
                Ok(Some(bytes)) => {
                    let content = Content::of(bytes);
                    let length = written_length(&(&path, &content)) + 32;
                    if length > room || self.files.len() == MOST_FILES {
                        left_out.push(tr!(
                            "{file} was left out, because a hand-in holds at most 16 MB and 5000 files.",
                            file = path
                        ));
                        continue;
                    }
                    room -= length;
                    self.files.insert(path, content);
                }
            }
        }
        left_out
    }

    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LessonError> {
        if bytes.len() as u64 > Self::LARGEST {
            return Err(LessonError(tr!(
                "The file is larger than 16 MB, which no hand-in is. Check that it is the right file."
            )));
        }
        let hand_in: Self = stored::from_json(&decode_verbatim(bytes))
            .map_err(|error| LessonError(error.to_string()))?;
        if hand_in.files.len() + hand_in.progress.len() > 2 * MOST_FILES {
            return Err(LessonError(tr!("The file holds more files than any hand-in does.")));
        }
        Ok(Self { name: one_line(&hand_in.name), ..hand_in })
    }

    /// A name to save it under, which every system takes.
    pub fn file_name(&self) -> String {
        let words: Vec<&str> =
            self.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let stem = if words.is_empty() { "work".to_owned() } else { words.join("-") };
        format!("{stem}.{}", Self::EXTENSION)
    }

    /// A text file, as an editor would show it.
    pub fn text(&self, path: &str) -> Option<String> {
        Some(tidy(&decode_verbatim(&self.files.get(path)?.bytes()?)))
    }

    pub fn work(&self, lesson: &Lesson) -> Work {
        let mut work = Work::default();
        for (path, _) in lesson.starters() {
            if let Some(text) = self.text(path) {
                work.set(path, &text);
            }
        }
        work
    }
}

impl Content {
    pub(super) fn of(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(
            |error| Self::Bytes { base64: BASE64.encode(error.as_bytes()) },
            Self::Text,
        )
    }

    fn bytes(&self) -> Option<Vec<u8>> {
        match self {
            Self::Text(text) => Some(text.clone().into_bytes()),
            Self::Bytes { base64 } => BASE64.decode(base64).ok(),
        }
    }
}

/// Known lessons, and those whose work is here though the lesson itself is not.
fn lessons_begun(workspace: &Workspace) -> BTreeSet<String> {
    let known = names(workspace);
    let lesson = |path: &String| {
        let (folder, file) = path.split_once('/')?;
        let is_begun = file == Progress::FILE || known.iter().any(|name| name == folder);
        (is_begun && is_lesson_name(folder)).then(|| folder.to_owned())
    };
    workspace.list("").iter().filter_map(lesson).collect()
}

/// Whether a file of a workspace belongs in a hand-in. Nothing else is ever imported.
pub(super) fn is_carried(path: &str) -> bool {
    let Some((folder, file)) = path.split_once('/') else { return false };
    let is_hidden = path.split('/').any(|name| name.starts_with('.'));
    let is_work = match folder {
        // A file directly in there points to a folder on this machine.
        LESSONS => file.contains('/'),
        _ if OTHER_WORK.contains(&folder) => true,
        _ => file.ends_with(".rhai") || file.split('.').next() == Some("journal"),
    };
    is_work && !is_hidden && is_valid_path(path)
}

/// A name that cannot break a line, a table or a terminal.
pub(super) fn one_line(name: &str) -> String {
    let name = tidy(name).replace(char::is_control, " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect()
}

fn written_length(value: &impl Serialize) -> usize {
    serde_json::to_string_pretty(value).map_or(usize::MAX / 2, |json| json.len() + 32)
}
