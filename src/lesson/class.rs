//! What a teacher settles for a whole class.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Assistance, Lesson, LessonError, MAIN_LESSON};
use crate::mode::Manifest;
use crate::tr;
use crate::workspace::{History, StorageError, Workspace, stored};

/// `class.json`, in the workspace or beside the program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassSettings {
    /// The lesson that the route is for.
    pub lesson: String,
    /// The steps that students write. The others are borrowed. `None` is all of them.
    pub route: Option<Route>,
    /// Leaves only lessons and the sandbox on the home screen.
    pub hide_games: bool,
    /// Hides the references, and the scripts of a game that is a lesson's answer key.
    pub hide_solutions: bool,
    pub assistant: Assistance,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a route is a name such as \"short\", or a list of step numbers")]
pub enum Route {
    /// One of the lesson's own routes.
    Named(String),
    Steps(BTreeSet<u32>),
}

impl Default for ClassSettings {
    fn default() -> Self {
        Self {
            lesson: MAIN_LESSON.to_owned(),
            route: None,
            hide_games: false,
            hide_solutions: false,
            assistant: Assistance::default(),
        }
    }
}

impl ClassSettings {
    pub const FILE: &str = "class.json";

    /// The workspace's settings, else those beside the program, else the defaults.
    pub fn load(workspace: &Workspace) -> Result<Self, StorageError> {
        for place in std::iter::once(workspace.clone()).chain(folder_of_program()) {
            if let Some(settings) = place.read_json(Self::FILE)? {
                return Ok(settings);
            }
        }
        Ok(Self::default())
    }

    /// The file's history keeps what was there.
    pub fn save(&self, workspace: &Workspace) -> Result<(), StorageError> {
        History::of(workspace, Self::FILE).replace(&stored::to_json(self))
    }

    pub fn hides_mode(&self, mode: &Manifest) -> bool {
        self.hide_games && !mode.sandbox
    }

    pub fn hides_scripts(&self, mode: &Manifest) -> bool {
        self.hide_solutions && mode.solutions
    }

    /// The numbers of the steps that students write in a lesson.
    pub fn route_in(&self, lesson: &Lesson) -> Result<BTreeSet<u32>, LessonError> {
        let route = match self.route.as_ref().filter(|_| self.lesson == lesson.name) {
            None => return Ok(lesson.numbered().filter_map(|step| step.number).collect()),
            Some(Route::Steps(steps)) => steps.clone(),
            Some(Route::Named(name)) => named_route(lesson, name)?,
        };
        for number in &route {
            lesson.find(&number.to_string()).map_err(|reason| {
                LessonError(tr!(
                    "The route in class.json cannot be used. {reason}",
                    reason = reason
                ))
            })?;
        }
        Ok(route)
    }
}

fn named_route(lesson: &Lesson, name: &str) -> Result<BTreeSet<u32>, LessonError> {
    let steps = lesson.routes.get(name).ok_or_else(|| {
        let names = lesson.routes.keys().map(|name| format!("\"{name}\""));
        let choices: Vec<String> = names.chain(["[1, 2, 5]".to_owned()]).collect();
        LessonError(tr!(
            "class.json asks for the route \"{name}\", which the lesson {lesson} does not have. Write a route such as: {choices}",
            name = name,
            lesson = lesson.name,
            choices = choices.join(", ")
        ))
    })?;
    Ok(steps.iter().copied().collect())
}

/// A file there reaches every student who starts the program from a school's share.
fn folder_of_program() -> Option<Workspace> {
    #[cfg(not(target_arch = "wasm32"))]
    return Some(Workspace::on_disk(std::env::current_exe().ok()?.parent()?.to_owned()));
    #[cfg(target_arch = "wasm32")]
    None
}
