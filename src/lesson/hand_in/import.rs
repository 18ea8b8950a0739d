//! Unpacks a hand-in into a workspace, and loses nothing on either side.

use super::{HandIn, is_carried};
use crate::lesson::shelf::is_lesson_name;
use crate::lesson::{Lesson, LessonError, Progress};
use crate::tr;
use crate::workspace::{History, Settings, StorageError, Workspace, decode};

/// The workspace's folder for the versions that lost a conflict: one numbered subfolder an import.
pub(in crate::lesson) const SET_ASIDE: &str = "set-aside";

/// What to do where the workspace and the hand-in each have their own version of a file. The
/// other version is set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    KeepOwn,
    TakeImported,
}

/// What an import did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    /// The files that were missing or still had their starter.
    pub added: Vec<String>,
    pub conflicts: Vec<String>,
    pub choice: Conflict,
    /// Where the other versions of the conflicts are, as the user would look for the folder.
    pub set_aside: String,
}

/// A file that the import changes.
struct Arrival {
    path: String,
    bytes: Vec<u8>,
    /// The workspace's version, if that is somebody's work.
    own: Option<Vec<u8>>,
}

impl HandIn {
    /// The files that the workspace has worked on in another way. It changes nothing.
    pub fn conflicts(&self, workspace: &Workspace) -> Result<Vec<String>, LessonError> {
        let arrivals = self.arrivals(workspace)?.into_iter();
        Ok(arrivals.filter(|arrival| arrival.own.is_some()).map(|arrival| arrival.path).collect())
    }

    pub fn import(&self, workspace: &Workspace, choice: Conflict) -> Result<Imported, LessonError> {
        let arrivals = self.arrivals(workspace)?;
        let folders = (1..).map(|number| format!("{SET_ASIDE}/{number}"));
        let aside =
            folders.into_iter().find(|it| workspace.list(it).is_empty()).unwrap_or_default();
        let (mut added, mut conflicts) = (Vec::new(), Vec::new());
        for arrival in arrivals {
            arrival.write(workspace, choice, &aside)?;
            if arrival.own.is_some() { &mut conflicts } else { &mut added }.push(arrival.path);
        }
        for (lesson, progress) in &self.progress {
            Progress::update(workspace, lesson, |own| own.merge(progress))?;
        }
        if Settings::load(workspace).name.is_empty() {
            Settings::update(workspace, |settings| settings.name.clone_from(&self.name))?;
        }
        Ok(Imported { added, conflicts, choice, set_aside: workspace.shown(&aside) })
    }

    /// Looks at every file before the first is written, so that a bad hand-in changes nothing.
    fn arrivals(&self, workspace: &Workspace) -> Result<Vec<Arrival>, LessonError> {
        if let Some(lesson) = self.progress.keys().find(|lesson| !is_lesson_name(lesson)) {
            return Err(refusal(lesson));
        }
        let load = |name: &String| Lesson::load(workspace, name).ok();
        let lessons: Vec<Lesson> =
            crate::lesson::names(workspace).iter().filter_map(load).collect();
        let mut arrivals = Vec::new();
        for (path, content) in &self.files {
            let bytes =
                content.bytes().filter(|_| is_carried(path)).ok_or_else(|| refusal(path))?;
            let is_starter = |bytes: &[u8]| {
                lessons.iter().any(|lesson| lesson.is_untouched(path, &decode(bytes)))
            };
            let own = workspace.read_bytes(path)?;
            if own.as_ref().is_some_and(|own| *own == bytes || is_starter(&bytes)) {
                continue;
            }
            arrivals.push(Arrival {
                path: path.clone(),
                own: own.filter(|own| !is_starter(own)),
                bytes,
            });
        }
        Ok(arrivals)
    }
}

fn refusal(path: &str) -> LessonError {
    LessonError(tr!(
        "Nothing was imported, because \"{file}\" is damaged or does not belong in a hand-in. Ask for a new copy.",
        file = path.chars().take(200).collect::<String>().escape_debug()
    ))
}

impl Arrival {
    fn write(
        &self,
        workspace: &Workspace,
        choice: Conflict,
        aside: &str,
    ) -> Result<(), StorageError> {
        let aside = format!("{aside}/{}", self.path);
        match (&self.own, choice) {
            (None, _) => workspace.write_bytes(&self.path, &self.bytes),
            (Some(_), Conflict::KeepOwn) => workspace.write_bytes(&aside, &self.bytes),
            (Some(own), Conflict::TakeImported) => {
                workspace.write_bytes(&aside, own)?;
                if self.path.ends_with(".rhai") {
                    History::of(workspace, &self.path).replace(&decode(&self.bytes))
                } else {
                    workspace.write_bytes(&self.path, &self.bytes)
                }
            }
        }
    }
}

impl Imported {
    /// What happened, in a sentence or two.
    pub fn summary(&self) -> String {
        let added = match self.added.len() {
            0 if self.conflicts.is_empty() => tr!("All files were here already."),
            0 => String::new(),
            1 => tr!("Imported 1 file."),
            count => tr!("Imported {count} files.", count = count),
        };
        let (files, folder) = (self.conflicts.join(", "), &self.set_aside);
        let conflicts = match self.choice {
            _ if self.conflicts.is_empty() => String::new(),
            Conflict::KeepOwn => tr!(
                "Kept your own version of {files}. The imported version is in {folder}.",
                files = files,
                folder = folder
            ),
            Conflict::TakeImported => tr!(
                "Took the imported version of {files}. Your own version is in {folder}.",
                files = files,
                folder = folder
            ),
        };
        format!("{added} {conflicts}").trim().to_owned()
    }
}
