//! The lessons as a class has them: with those that its settings bring, and on its route.

use std::collections::BTreeMap;

use super::ClassSettings;
use crate::lesson::{self, Bundle, Lesson, LessonError, Progress, Step};
use crate::workspace::{StorageError, Workspace};

/// The lessons inside the class settings. Settings that cannot be read are reported by those who
/// show them.
pub fn bundled(workspace: &Workspace) -> Bundle {
    ClassSettings::for_student(workspace).lessons
}

/// The shipped lessons, then the workspace's and the class's.
pub fn names(workspace: &Workspace) -> Vec<String> {
    lesson::names(workspace, &bundled(workspace))
}

pub fn load(workspace: &Workspace, name: &str) -> Result<Lesson, LessonError> {
    Lesson::load_with(workspace, &bundled(workspace), name)
}

/// A step that another builds on, and whether the student has passed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeededStep {
    pub lesson: String,
    pub lesson_title: String,
    /// Its [`Step::key`].
    pub key: String,
    pub title: String,
    pub minutes: u32,
    pub is_passed: bool,
}

/// The most important first. Those that cannot be loaded are left out: `lesson verify` names them.
pub fn needed_by(workspace: &Workspace, step: &Step) -> Vec<NeededStep> {
    let mut loaded = BTreeMap::new();
    let found = step.needs.iter().filter_map(|need| {
        let lesson = loaded.entry(&need.lesson).or_insert_with(|| load(workspace, &need.lesson));
        let lesson = lesson.as_ref().ok()?;
        let step = lesson.steps.iter().find(|step| step.id == need.step)?;
        let progress = Progress::load(workspace, &lesson.name);
        Some(NeededStep {
            lesson: lesson.name.clone(),
            lesson_title: lesson.title.clone(),
            key: step.key(),
            title: step.title.clone(),
            minutes: step.minutes,
            is_passed: progress.is_ok_and(|progress| progress.of(step).passed_once),
        })
    });
    found.collect()
}

/// Writes the starters of the files that are not there, and gives their paths. It also borrows the
/// steps that the class's route leaves out.
pub fn prepare(workspace: &Workspace, lesson: &Lesson) -> Result<Vec<String>, StorageError> {
    let written = lesson.write_starters(workspace)?;
    if let Ok(class) = ClassSettings::load(workspace)
        && let Ok(scheme) = class.scheme(lesson)
    {
        lesson.follow_route(workspace, &scheme)?;
    }
    Ok(written)
}

/// Notes in each lesson that builds a mode that the student has opened that mode's scripts.
pub fn note_solutions_seen(workspace: &Workspace, mode: &str) -> Result<(), StorageError> {
    let lessons = names(workspace).into_iter().filter_map(|name| load(workspace, &name).ok());
    for lesson in lessons.filter(|lesson| lesson.mode.name == mode) {
        Progress::update(workspace, &lesson.name, |progress| progress.saw_solutions = true)?;
    }
    Ok(())
}
