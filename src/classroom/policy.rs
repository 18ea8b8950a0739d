//! What class settings let a student see and do, also when they cannot be read.

use serde::{Deserialize, Serialize};

use super::ClassSettings;
use crate::lesson::discovery::is_answer_key;
use crate::lesson::{Lesson, LessonError, MAIN_LESSON, Scheme};
use crate::mode::{self, Manifest, Mode};
use crate::workspace::Workspace;

/// Whether a student may open a mode's scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ScriptAccess {
    Open,
    /// They are a lesson's answers.
    AfterWarning,
    Hidden,
}

impl ClassSettings {
    /// The settings in use. Unreadable ones may be meant to hide the solutions and to turn the
    /// assistant off, so they do.
    pub fn for_student(workspace: &Workspace) -> Self {
        Self::load(workspace).unwrap_or_else(|_| {
            let mut strict = Self { hide_solutions: true, ..Self::default() };
            strict.assistant.turn_off();
            strict
        })
    }

    /// The same, with what is wrong in them. Any mistake turns the assistant off.
    pub fn checked_for_student(workspace: &Workspace) -> (Self, Option<LessonError>) {
        let loaded = Self::load(workspace).map_err(LessonError::from);
        let error = loaded.and_then(|class| class.check(workspace)).err();
        let mut class = Self::for_student(workspace);
        if error.is_some() {
            class.assistant.turn_off();
        }
        (class, error)
    }

    /// What a student's progress is measured by: all steps, if the route cannot be used.
    pub fn scheme_for_student(&self, lesson: &Lesson) -> Scheme {
        self.scheme(lesson).unwrap_or_else(|_| Scheme::of_all_steps(lesson))
    }

    /// The lesson to take next. The class's own lesson takes the place of the usual one.
    pub fn lesson_after<'a>(&'a self, lesson: &'a Lesson) -> Option<&'a str> {
        let next = lesson.next.as_deref()?;
        let leads_to_the_class = next == MAIN_LESSON && self.lesson != lesson.name;
        Some(if leads_to_the_class { &self.lesson } else { next })
    }

    /// Modes that a teacher or student has made are not put away.
    pub fn hides_mode(&self, name: &str, mode: &Manifest) -> bool {
        self.hide_games && !mode.sandbox && mode::is_shipped(name)
    }

    /// Editing `mode.json` does not unlock a shipped mode's answers.
    pub fn script_access(&self, name: &str, mode: &Manifest) -> ScriptAccess {
        let has_answers =
            mode.solutions || Mode::shipped(name).is_ok_and(|shipped| shipped.manifest.solutions);
        match (has_answers, self.hide_solutions) {
            (false, _) => ScriptAccess::Open,
            (true, false) => ScriptAccess::AfterWarning,
            (true, true) => ScriptAccess::Hidden,
        }
    }

    /// Whether a script is hidden although the other scripts of its mode are not.
    pub fn hides_script(&self, text: &str) -> bool {
        self.hide_solutions && is_answer_key(text)
    }

    /// Whether quoting a mode's scripts could give an answer away.
    pub fn hides_any_script(&self, mode: &Mode) -> bool {
        self.script_access(&mode.name, &mode.manifest) == ScriptAccess::Hidden
            || mode.sources.iter().any(|source| self.hides_script(&source.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Level;

    #[test]
    fn damaged_settings_hide_the_answers_and_turn_the_assistant_off() {
        let (workspace, mut defense) = (Workspace::in_memory(), Mode::shipped("defense").unwrap());
        assert!(!ClassSettings::for_student(&workspace).hides_any_script(&defense));
        workspace.write(ClassSettings::FILE, "{ damaged").unwrap();
        let (class, error) = ClassSettings::checked_for_student(&workspace);
        assert!(error.unwrap().to_string().contains(ClassSettings::FILE));
        assert_eq!(class.assistant.level, Level::Off);
        defense.manifest.solutions = false;
        assert!(class.hides_any_script(&defense));
    }
}
