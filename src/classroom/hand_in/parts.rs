//! Cuts a copy of someone's work into parts that can be sent, joined and stored one by one.

use std::collections::BTreeMap;

use super::HandIn;
use super::items::{ItemKind, key_of};
use super::join::Join;
use super::starters::Starters;
use crate::lesson::discovery::is_lesson_name;
use crate::lesson::{LessonError, Progress};
use crate::mode::memory;
use crate::workspace::Workspace;
use crate::workspace::path::top;

impl HandIn {
    /// By path, a hand-in for each file, for each lesson's progress and for each own lesson.
    /// The name, the class settings and the starters are in none. It is for a copy that was
    /// [collected](Self::collect), in which all work has an ancestry.
    pub fn into_parts(self) -> BTreeMap<String, Self> {
        let Self { progress, files, ancestry, mut history, .. } = self;
        let mut parts = BTreeMap::<String, Self>::new();
        for (path, content) in files {
            let key = key_of(&path).to_owned();
            if ancestry.contains_key(&key) || !path.ends_with(".rhai") {
                let part = parts.entry(key).or_default();
                part.history.extend(history.remove_entry(&path));
                part.files.insert(path, content);
            }
        }
        for (lesson, progress) in progress {
            parts.entry(Progress::path(&lesson)).or_default().progress.insert(lesson, progress);
        }
        for (key, ancestry) in ancestry {
            if let Some(path) = Self::part_of(&key) {
                parts.entry(path).or_default().ancestry.insert(key, ancestry);
            }
        }
        parts
    }

    /// The path of the part that holds a file, or the item with this key.
    pub fn part_of(path: &str) -> Option<String> {
        let key = key_of(path);
        match ItemKind::of(key) {
            ItemKind::File | ItemKind::Lesson(_) => Some(key.to_owned()),
            ItemKind::Answer { lesson, .. } => Some(Progress::path(lesson)),
            ItemKind::Remembered { mode, .. } => Some(memory::path(mode)),
            ItemKind::Class => None,
        }
    }

    /// Whether two copies of a part differ at most in their history, which is each machine's own.
    pub fn is_same_part(&self, other: &Self) -> bool {
        self.files == other.files
            && self.progress == other.progress
            && self.ancestry == other.ancestry
    }

    /// The reverse of [`into_parts`](Self::into_parts), without a name.
    pub fn of_parts(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.progress.extend(part.progress);
            whole.files.extend(part.files);
            whole.ancestry.extend(part.ancestry);
            whole.history.extend(part.history);
        }
        whole
    }

    /// The parts that this one and a stored copy of it become, just as an import would join
    /// them. In a conflict, this one's version is in use.
    pub fn join_part(self, stored: &Self) -> Result<BTreeMap<String, Self>, LessonError> {
        if self.descends_from(stored) {
            return Ok(self.into_parts());
        }
        if stored.descends_from(&self) {
            return Ok(stored.clone().into_parts());
        }
        let (workspace, both) = (Workspace::in_memory(), [&self, stored]);
        for copy in both {
            copy.import(&workspace)?;
            // A workspace knows a teacher's lesson by its progress.
            let lessons = copy.files.keys().map(|path| top(path)).filter(|it| is_lesson_name(it));
            for path in lessons.map(Progress::path).filter(|path| !workspace.exists(path)) {
                workspace.write_json(&path, &Progress::default())?;
            }
        }
        let (mut joined, _) = Self::snapshot(&workspace)?;
        joined.note_versions(&workspace);
        joined.progress.retain(|lesson, _| both.iter().any(|it| it.progress.contains_key(lesson)));
        // An import takes whether a step passes along with its script, which is another part.
        for (lesson, progress) in &mut joined.progress {
            for (id, step) in &mut progress.steps {
                let mut copies =
                    both.iter().filter_map(|it| it.progress.get(lesson)?.steps.get(id));
                step.passes = copies.any(|it| it.passes);
            }
        }
        Ok(joined.into_parts())
    }

    /// Whether joining `older` into it would change nothing, not even an ancestry.
    pub fn descends_from(&self, older: &Self) -> bool {
        let join = Join::of(self, older, &Starters::of(&[self, older]));
        join.items.values().all(|item| item.before.as_ref() == Some(&item.after))
            && self.lacks_no_records(older, &join)
    }
}
