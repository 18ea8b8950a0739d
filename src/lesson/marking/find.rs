//! Finds a class's work in whatever a learning platform exports.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::Unpacker;
use super::recognise::{bots_of, is_bot, is_hand_in, is_zip, name_in};
use crate::lesson::files::{LARGEST_TEXT, inside};
use crate::lesson::hand_in::{Content, SET_ASIDE, is_carried, one_line};
use crate::lesson::shelf::OTHER_WORK;
use crate::lesson::{HandIn, Lesson, Progress};
use crate::mode::stem;
use crate::mode::tournament::Entrant;
use crate::tr;
use crate::workspace::{LARGEST_FILE, Settings, Workspace, decode};

/// Zip files inside zip files are opened to this depth.
const DEEPEST_ARCHIVE: usize = 3;

/// What a folder holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Sorted by name.
    pub submissions: Vec<Submission>,
    pub unmarked: Vec<Unmarked>,
    /// Everybody's bots, and bots that were handed in on their own.
    pub entrants: Vec<Entrant>,
    /// Files that are no part of anybody's work.
    pub ignored: Vec<String>,
}

/// One student's work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// Its path in the folder of hand-ins.
    pub place: String,
    /// With only the lesson's files and the bots.
    pub hand_in: HandIn,
    /// Whether other work was handed in under the same name.
    pub has_namesake: bool,
}

/// A hand-in that gets no marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmarked {
    pub place: String,
    pub reason: String,
}

struct Search<'a> {
    lesson: &'a Lesson,
    unpacker: Unpacker,
    found: Found,
}

impl Found {
    /// Looks through `paths` of a folder for hand-ins, workspaces and zip files of both. It
    /// writes nothing there.
    pub fn among(folder: &Workspace, paths: &[String], lesson: &Lesson) -> Self {
        Self::search(lesson, |search| search.look(folder, paths, "", 0))
    }

    /// The same for all files of several folders.
    pub fn in_folders(folders: &[Workspace], lesson: &Lesson) -> Self {
        Self::search(lesson, |search| {
            folders.iter().for_each(|folder| search.look(folder, &folder.list(""), "", 0));
        })
    }

    fn search(lesson: &Lesson, look: impl FnOnce(&mut Search)) -> Self {
        let mut search = Search { lesson, unpacker: Unpacker::default(), found: Self::default() };
        look(&mut search);
        let mut found = search.found;
        found.sort_out();
        found.entrants.extend(found.submissions.iter().flat_map(|it| bots_of(&it.hand_in)));
        found.entrants.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }

    /// Of equal hand-ins one is marked. Different ones under one name all are, with a note.
    fn sort_out(&mut self) {
        let key = |submission: &Submission| submission.hand_in.name.to_lowercase();
        let mut all = std::mem::take(&mut self.submissions);
        all.sort_by_cached_key(|it| (key(it), it.place.len(), it.place.clone()));
        for mut submission in all {
            let name = key(&submission);
            let mut namesakes: Vec<_> =
                self.submissions.iter_mut().rev().take_while(|it| key(it) == name).collect();
            if let Some(same) = namesakes.iter().find(|it| it.hand_in == submission.hand_in) {
                let reason = tr!("It is the same as {file}, which was marked.", file = same.place);
                self.unmarked.push(Unmarked { place: submission.place, reason });
                continue;
            }
            for namesake in &mut namesakes {
                namesake.has_namesake = true;
                submission.has_namesake = true;
            }
            self.submissions.push(submission);
        }
        self.unmarked.sort_by(|a, b| a.place.cmp(&b.place));
    }
}

impl Search<'_> {
    /// `prefix` is the zip file that `folder` came from.
    fn look(&mut self, folder: &Workspace, paths: &[String], prefix: &str, depth: usize) {
        let lesson_folders: BTreeSet<&str> =
            paths.iter().filter_map(|path| self.lesson_folder_of(path)).collect();
        for lesson_folder in &lesson_folders {
            let place = joined(prefix, self.workspace_of(lesson_folder));
            let hand_in = self.read_folder(folder, lesson_folder, &place);
            self.add(place, hand_in);
        }
        for path in paths {
            let place = joined(prefix, path);
            let is_in = |it: &&str| inside(self.workspace_of(it), path).is_some();
            if is_hand_in(path) {
                self.add(place, read_hand_in(folder, path));
            } else if is_zip(path) {
                match self.unpack(folder, path, depth) {
                    Ok(inner) => self.look(&inner, &inner.list(""), &place, depth + 1),
                    Err(reason) => self.add(place, Err(reason)),
                }
            } else if !lesson_folders.iter().any(is_in) {
                self.add_stray(folder, path, &place);
            }
        }
    }

    fn unpack(
        &mut self,
        folder: &Workspace,
        path: &str,
        depth: usize,
    ) -> Result<Workspace, String> {
        if depth == DEEPEST_ARCHIVE {
            return Err(tr!("It lies inside too many zip files. Unpack it first."));
        }
        let (inner, skipped) = self.unpacker.unpack(&read(folder, path, LARGEST_FILE)?)?;
        for (name, reason) in skipped {
            self.add(joined(path, &name), Err(reason));
        }
        Ok(inner)
    }

    fn add(&mut self, place: String, hand_in: Result<HandIn, String>) {
        let place = if place.is_empty() { ".".to_owned() } else { printable(&place) };
        match hand_in {
            Ok(mut hand_in) => {
                let is_needed = |top: &str| top == self.lesson.name || top == "bots";
                hand_in.files.retain(|path, _| path.split('/').next().is_some_and(is_needed));
                hand_in.progress.retain(|lesson, _| *lesson == self.lesson.name);
                if hand_in.name.is_empty() {
                    hand_in.name = name_in(&place, self.lesson);
                }
                self.found.submissions.push(Submission { place, hand_in, has_namesake: false });
            }
            Err(reason) => self.found.unmarked.push(Unmarked { place, reason }),
        }
    }

    fn add_stray(&mut self, folder: &Workspace, path: &str, place: &str) {
        let bytes =
            path.ends_with(".rhai").then(|| read(folder, path, LARGEST_TEXT).ok()).flatten();
        let Some(script) = bytes.map(|bytes| decode(&bytes)).filter(|script| is_bot(script)) else {
            return self.found.ignored.push(printable(place));
        };
        let name = match place.rsplit_once("/bots/") {
            Some((workspace, _)) => format!("{}: {}", name_in(workspace, self.lesson), stem(path)),
            None => name_in(place.trim_end_matches(".rhai"), self.lesson),
        };
        self.found.entrants.push(Entrant { name: one_line(&name), script });
    }

    /// The folder around a step's file, whatever that folder is called. A workspace's copy of the
    /// finished game has files of the same names, which are not the student's steps.
    fn lesson_folder_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let is_step = self.lesson.numbered().any(|step| step.file.rsplit('/').next() == Some(file));
        let mut upwards = folder.rsplit('/').skip(2).take(2);
        let is_copy = upwards.any(|name| name == SET_ASIDE || OTHER_WORK.contains(&name));
        (is_step && !is_copy).then_some(folder)
    }

    fn workspace_of<'p>(&self, lesson_folder: &'p str) -> &'p str {
        match lesson_folder.rsplit_once('/').unwrap_or(("", lesson_folder)) {
            (workspace, name) if name == self.lesson.name => workspace,
            _ => lesson_folder,
        }
    }

    /// What the student would have handed in from this folder.
    fn read_folder(
        &self,
        folder: &Workspace,
        lesson_folder: &str,
        place: &str,
    ) -> Result<HandIn, String> {
        let workspace = self.workspace_of(lesson_folder);
        let mut files = BTreeMap::new();
        for (from, to) in
            [(lesson_folder, self.lesson.name.as_str()), (&joined(workspace, "bots"), "bots")]
        {
            for path in folder.list(from) {
                let own_path = joined(to, inside(from, &path).unwrap_or_default());
                if is_carried(&own_path) {
                    let limit =
                        if path.ends_with(".rhai") { LARGEST_TEXT } else { HandIn::LARGEST };
                    files.insert(own_path, Content::of(read(folder, &path, limit)?));
                }
            }
        }
        let progress = folder.read_json::<Progress>(&joined(lesson_folder, Progress::FILE));
        let progress = progress.ok().flatten().map(|progress| (self.lesson.name.clone(), progress));
        let settings = folder.read_json::<Settings>(&joined(workspace, Settings::FILE));
        let mut name = one_line(&settings.ok().flatten().unwrap_or_default().name);
        if name.is_empty() && place.is_empty() {
            name = folder.shown("").rsplit(['/', '\\']).next().map(one_line).unwrap_or_default();
        }
        Ok(HandIn { name, progress: progress.into_iter().collect(), files, ..HandIn::default() })
    }
}

fn read_hand_in(folder: &Workspace, path: &str) -> Result<HandIn, String> {
    HandIn::from_bytes(&read(folder, path, HandIn::LARGEST)?).map_err(|error| error.to_string())
}

fn read(folder: &Workspace, path: &str, limit: u64) -> Result<Vec<u8>, String> {
    let bytes = folder.read_at_most(path, limit);
    // The report may be passed on, so it does not say where the teacher keeps the folder.
    let bytes =
        bytes.map_err(|error| error.to_string().replace(&folder.shown(path), &printable(path)))?;
    bytes.ok_or_else(|| tr!("The file is missing."))
}

fn joined(folder: &str, path: &str) -> String {
    format!("{folder}/{path}").trim_matches('/').to_owned()
}

fn printable(path: &str) -> String {
    path.replace(char::is_control, " ")
}
