//! Brings a hand-in into a workspace, and loses nothing on either side.

use super::items::{self, ItemKind};
use super::join::{Join, Joined};
use super::starters::Starters;
use super::{Conflict, Files, HandIn, Ledger, is_carried, set_aside};
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::discovery::is_lesson_name;
use crate::lesson::step::file_of;
use crate::lesson::{Journal, LessonError, Progress};
use crate::mode::copy;
use crate::tr;
use crate::workspace::people::{self, Person};
use crate::workspace::{Settings, StorageError, Workspace};

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// The files and answers that were newer in the hand-in, or missing here.
    pub taken: Vec<String>,
    /// Those that are newer here.
    pub kept: Vec<String>,
    /// Those that both have changed, with the place of the hand-in's among their versions.
    pub conflicts: Vec<(Conflict, Option<usize>)>,
    /// The files that were set aside though nobody has to choose, as the user would look for them.
    pub set_aside: Vec<String>,
    /// Whether class settings that had come with earlier work were replaced.
    pub replaces_class: bool,
}

impl HandIn {
    /// Whether it may go into a workspace. One without a name, such as a teacher's lesson, fits
    /// everybody's, and a workspace without a name takes that of anybody new to the machine.
    pub fn fits(&self, person: &Person) -> bool {
        let is_new_here = || people::find(&person.workspace, &self.name).is_none();
        self.name.is_empty()
            || person.is_called(&self.name)
            || person.name.is_empty() && is_new_here()
    }

    /// Joins it with the workspace. In a conflict the workspace's version stays in use.
    pub fn import(&self, workspace: &Workspace) -> Result<Imported, LessonError> {
        self.check_paths()?;
        workspace.exclusively(|| {
            let person = Person::of(workspace.clone());
            if !self.fits(&person) {
                return Err(LessonError(tr!(
                    "Nothing was imported, because the file is the work of {name}.",
                    name = self.name
                )));
            }
            let (own, unreadable) = Self::snapshot(workspace)?;
            let starters = Starters::of(&[&own, self]).with_those_of(workspace);
            let join = Join::of(&own, self, &starters);
            if person.name.is_empty() && !self.name.is_empty() {
                Settings::update(workspace, |settings| settings.name.clone_from(&self.name))?;
            }
            let has_unreadable = !unreadable.is_empty();
            let imported = self.apply(&join, workspace, |key| match ItemKind::of(key) {
                ItemKind::Lesson(name) => lessons::names(workspace).iter().any(|it| it == name),
                _ => {
                    own.files.get(key).map_or(has_unreadable && workspace.exists(key), |content| {
                        !starters.has(key, content)
                    })
                }
            })?;
            for (path, content) in &self.files {
                if starters.has(path, content) && !workspace.exists(path) {
                    workspace.write_bytes(path, &content.bytes())?;
                }
            }
            // A mode that was restored elsewhere has lost files here, so its copy is not whole.
            for deleted in imported.taken.iter().filter(|path| !workspace.exists(path)) {
                if let Some(record) = copy::originals_path(deleted)
                    && !self.files.contains_key(&record)
                {
                    workspace.remove(&record)?;
                }
            }
            Ok(imported)
        })
    }

    /// Looks at every file before the first is written, so that a bad hand-in changes nothing.
    pub fn check_paths(&self) -> Result<(), LessonError> {
        let bad_lesson = self.progress.keys().find(|lesson| !is_lesson_name(lesson));
        let bad_file =
            self.files.iter().find(|(path, it)| !is_carried(path) || it.checked_bytes().is_none());
        match bad_lesson.or(bad_file.map(|(path, _)| path)) {
            Some(path) => Err(LessonError(tr!(
                "Nothing was imported, because \"{file}\" is damaged or does not belong in a hand-in. Ask for a new copy.",
                file = path.chars().take(200).collect::<String>().escape_debug()
            ))),
            None => Ok(()),
        }
    }

    /// `is_occupied` tells whether something that could not be joined, such as a linked lesson or
    /// a file that cannot be read, stands in an item's place. The ancestry is written last: if the
    /// import is cut short, what it has written counts as an edit, and it can be done again.
    fn apply(
        &self,
        join: &Join,
        workspace: &Workspace,
        is_occupied: impl Fn(&str) -> bool,
    ) -> Result<Imported, StorageError> {
        let (mut imported, mut ledger) = (Imported::default(), Ledger::load(workspace)?);
        let mut items: Vec<_> = join.items.iter().collect();
        for (_, item) in items.extract_if(.., |(key, it)| it.before.is_none() && is_occupied(key)) {
            imported.set_aside.extend(set_aside::put(workspace, &item.theirs)?);
        }
        for (lesson, progress) in &self.progress {
            Progress::update(workspace, lesson, |own| own.merge(progress))?;
        }
        for (lesson, journal) in &join.journals {
            Journal::update(workspace, lesson, |own| own.merge(journal))?;
        }
        for (path, content) in &join.renamed {
            items::keep(workspace, path, content)?;
        }
        for (key, item) in items {
            imported.take(workspace, key, item)?;
            ledger.items.insert(key.clone(), item.after.ancestry.clone());
        }
        self.take_results(workspace, &imported.taken)?;
        ledger.save(workspace)?;
        Ok(imported)
    }

    /// Whether a step passes, and where to go on, follow the scripts that were taken.
    fn take_results(&self, workspace: &Workspace, taken: &[String]) -> Result<(), StorageError> {
        for (lesson, theirs) in &self.progress {
            let is_taken = |id: &String| taken.contains(&format!("{lesson}/{}", file_of(id)));
            Progress::update(workspace, lesson, |own| {
                for (id, done) in theirs.steps.iter().filter(|(id, _)| is_taken(id)) {
                    own.steps.entry(id.clone()).or_default().passes = done.passes;
                    own.current.clone_from(&theirs.current);
                }
            })?;
        }
        Ok(())
    }
}

impl Imported {
    fn take(
        &mut self,
        workspace: &Workspace,
        key: &str,
        item: &Joined,
    ) -> Result<(), StorageError> {
        let nothing = Files::new();
        let before = item.before.as_ref().map_or(&nothing, |before| &before.files);
        let conflict = Conflict::of(key, &item.after);
        if item.after.files.is_empty() {
            // One side has deleted it, perhaps by accident.
            let deleted = if before.is_empty() { &item.theirs } else { before };
            self.set_aside.extend(set_aside::put(workspace, deleted)?);
        }
        // Somebody has worked on in the other version, which must not leave a copy at each save.
        let others = &item.after.ancestry.others;
        for old in item.before.iter().flat_map(|before| &before.ancestry.others) {
            if !others.is_empty() && !item.is_taken() && !others.contains(old) {
                set_aside::take_back(workspace, old)?;
            }
        }
        for other in others {
            set_aside::put(workspace, other)?;
        }
        if item.is_taken() {
            items::write(workspace, key, before, &item.after.files)?;
        }
        let is_same = super::is_same(&item.theirs, &item.after.files);
        match conflict {
            Some(conflict) => {
                let theirs =
                    conflict.versions.iter().position(|it| super::is_same(it, &item.theirs));
                self.conflicts.push((conflict, theirs));
                self.taken.extend(item.is_taken().then(|| key.to_owned()));
            }
            None if ItemKind::of(key) == ItemKind::Class => {
                self.replaces_class = item.is_taken()
                    && item.before.is_some()
                    && ClassSettings::find(workspace).is_ok_and(|own| own.is_none())
                    && !workspace.exists(&ClassSettings::served_path());
            }
            None if item.is_taken() => self.taken.push(key.to_owned()),
            None if !is_same => self.kept.push(key.to_owned()),
            None => {}
        }
        Ok(())
    }

    /// What happened apart from the conflicts, in a sentence or two.
    pub fn summary(&self) -> String {
        let taken = match self.taken.len() {
            0 if self.conflicts.is_empty() && self.set_aside.is_empty() => {
                Some(tr!("The file holds no work that is not here."))
            }
            0 => None,
            count => Some(tr!(
                "Imported {count} newer file or answer."
                    | "Imported {count} newer files and answers.",
                count
            )),
        };
        let kept = (!self.kept.is_empty()).then(|| tr!("What was newer here has stayed."));
        let set_aside = (!self.set_aside.is_empty()).then(|| {
            tr!(
                "What one side has deleted, or has no place here, is kept as {files}.",
                files = self.set_aside.join(", ")
            )
        });
        let class = self.replaces_class.then(|| tr!("The file's class settings hold now."));
        [taken, kept, set_aside, class].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
