//! What a teacher settles for a whole class.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::bytes_to_text;
use crate::lesson::discovery::{names, shipped_names};
use crate::lesson::{AssistantSettings, Bundle, Lesson, LessonError, MAIN_LESSON, Scheme};
use crate::tr;
use crate::workspace::{History, PRIVATE, StorageError, Workspace, stored};

/// Of all own lessons in one file. Every hand-in carries them.
const MAX_LESSON_BYTES: usize = 8 << 20;

/// `class.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassSettings {
    /// The lesson that the class is taking.
    pub lesson: String,
    /// The steps that students write in it. The others are borrowed. `None` is all of them.
    pub route: Option<RouteSetting>,
    /// The same for other lessons, by their names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub routes: BTreeMap<String, RouteSetting>,
    /// Takes the shipped games off the home screen.
    pub hide_games: bool,
    /// Hides the references, and the scripts of a game that are a lesson's answer key.
    pub hide_solutions: bool,
    pub assistant: AssistantSettings,
    /// The teacher's own lessons: by name, their files.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lessons: Bundle,
}

impl stored::Format for ClassSettings {
    const VERSION: u64 = 2;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a route is a name such as \"short\", or a list of step numbers")]
pub enum RouteSetting {
    /// One of the lesson's own routes.
    Named(String),
    Steps(BTreeSet<u32>),
}

impl Default for ClassSettings {
    fn default() -> Self {
        Self {
            lesson: MAIN_LESSON.to_owned(),
            route: None,
            routes: BTreeMap::new(),
            hide_games: false,
            hide_solutions: false,
            assistant: AssistantSettings::default(),
            lessons: BTreeMap::new(),
        }
    }
}

impl ClassSettings {
    pub const FILE: &str = "class.json";

    /// The settings that were put on this machine: the person's own, else the machine's, else
    /// those beside the program. Only these may decide a teacher's marks.
    pub fn find(workspace: &Workspace) -> Result<Option<Self>, StorageError> {
        let places = [workspace.clone(), workspace.machine()];
        for place in places.into_iter().chain(Self::beside_program(workspace)) {
            // As Notepad and a first capital leave the name.
            for file in [Self::FILE, "Class.json", "class.json.txt"] {
                if let Some(settings) = place.read_json(file)? {
                    return Ok(Some(settings));
                }
            }
        }
        Ok(None)
    }

    /// The settings from the person's class server, else the machine's, else those that came with
    /// the work.
    pub fn in_use(workspace: &Workspace) -> Result<Option<Self>, StorageError> {
        if let Some(settings) = Self::served(workspace)? {
            return Ok(Some(settings));
        }
        match Self::find(workspace)? {
            Some(settings) => Ok(Some(settings)),
            None => workspace.read_json(&Self::carried_path()),
        }
    }

    /// What the person's class server has last sent.
    pub(crate) fn served(workspace: &Workspace) -> Result<Option<Self>, StorageError> {
        workspace.read_json(&Self::served_path())
    }

    pub(crate) fn keep_served(
        workspace: &Workspace,
        settings: Option<&Self>,
    ) -> Result<(), StorageError> {
        match settings {
            _ if Self::served(workspace).is_ok_and(|old| old.as_ref() == settings) => Ok(()),
            Some(settings) => workspace.write_json(&Self::served_path(), settings),
            None => workspace.remove(&Self::served_path()),
        }
    }

    pub(super) fn served_path() -> String {
        format!("{PRIVATE}/server/{}", Self::FILE)
    }

    /// The settings in use, else the defaults.
    pub fn load(workspace: &Workspace) -> Result<Self, StorageError> {
        Ok(Self::in_use(workspace)?.unwrap_or_default())
    }

    /// Where an import puts the settings of a hand-in.
    pub(crate) fn carried_path() -> String {
        format!("{PRIVATE}/{}", Self::FILE)
    }

    /// The folder whose settings reach everyone who starts this copy of the program: on the
    /// desktop the program's own, and in a browser a copy of what lies beside the site.
    pub fn beside_program(workspace: &Workspace) -> Option<Workspace> {
        #[cfg(target_arch = "wasm32")]
        return Some(workspace.machine().within(&format!("{PRIVATE}/site")));
        #[cfg(not(target_arch = "wasm32"))]
        {
            let _ = workspace;
            Some(Workspace::on_disk(std::env::current_exe().ok()?.parent()?.to_owned()))
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LessonError> {
        stored::from_json(&bytes_to_text(bytes)).map_err(|error| LessonError(error.to_string()))
    }

    /// Whether a file is meant as class settings, whatever its name and even if it is damaged.
    pub fn recognises(bytes: &[u8]) -> bool {
        let fields = ["lesson", "route", "routes", "hide_games", "hide_solutions", "assistant"];
        stored::first_fields(bytes).iter().any(|field| fields.contains(&field.as_str()))
    }

    /// The file's history keeps what was there.
    pub fn save(&self, workspace: &Workspace) -> Result<(), StorageError> {
        History::of(workspace, Self::FILE).replace(&stored::to_json(self))
    }

    /// The file for students, which holds the teacher's own lessons that it names.
    pub fn with_own_lessons(&self, workspace: &Workspace) -> Result<Self, LessonError> {
        let mut lessons = BTreeMap::new();
        for name in self.named_lessons().filter(|name| !shipped_names().contains(name)) {
            lessons.insert(name.clone(), self.load_lesson(workspace, name)?.files.bundle());
        }
        let bytes: usize = lessons.values().flat_map(BTreeMap::values).map(String::len).sum();
        if bytes > MAX_LESSON_BYTES {
            return Err(LessonError(tr!(
                "Your lessons take more than {most} MB in this file, which would leave no room in the students' hand-ins. Name fewer lessons, or save smaller copies of their images.",
                most = MAX_LESSON_BYTES >> 20
            )));
        }
        Ok(Self { lessons, ..self.clone() })
    }

    /// A lesson of the program, of the workspace, or of these settings.
    pub fn load_lesson(&self, workspace: &Workspace, name: &str) -> Result<Lesson, LessonError> {
        Lesson::load_with(workspace, &self.lessons, name)
    }

    pub(crate) fn named_lessons(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.lesson).chain(self.routes.keys())
    }

    /// Finds the names of lessons, routes and steps that lead nowhere.
    pub fn check(&self, workspace: &Workspace) -> Result<(), LessonError> {
        let load = |name: &String| self.load_lesson(workspace, name);
        for name in self.named_lessons() {
            let lesson = load(name).map_err(|reason| {
                LessonError(tr!("The lesson in class.json cannot be used. {reason}", reason))
            })?;
            self.scheme(&lesson)?;
        }
        if self.assistant.steps.is_empty() {
            return Ok(());
        }
        let all = names(workspace, &self.lessons).into_iter();
        let lessons: Vec<Lesson> = all.filter_map(|name| load(&name).ok()).collect();
        let is_known = |step: &str| lessons.iter().any(|lesson| lesson.find(step).is_ok());
        match self.assistant.steps.keys().find(|step| !is_known(step)) {
            Some(step) => Err(LessonError(tr!(
                "class.json sets the assistant for \"{step}\", but no lesson has such a step. Write a step's number, such as \"6\".",
                step
            ))),
            None => Ok(()),
        }
    }

    pub fn route_of(&self, lesson: &str) -> Option<&RouteSetting> {
        self.route.as_ref().filter(|_| self.lesson == lesson).or(self.routes.get(lesson))
    }

    /// The routes of other lessons stay.
    pub fn set_route(&mut self, lesson: &str, route: Option<RouteSetting>) {
        self.routes.remove(lesson);
        if self.lesson == lesson {
            self.route = route;
        } else {
            self.routes.extend(route.map(|route| (lesson.to_owned(), route)));
        }
    }

    /// Moves the class on to another lesson. Both keep their routes.
    pub fn set_lesson(&mut self, lesson: &str) {
        let routes =
            [&self.lesson, lesson].map(|name| (name.to_owned(), self.route_of(name).cloned()));
        lesson.clone_into(&mut self.lesson);
        for (name, route) in routes {
            self.set_route(&name, route);
        }
    }

    /// What counts for a mark in a lesson.
    pub fn scheme(&self, lesson: &Lesson) -> Result<Scheme, LessonError> {
        let route = match self.route_of(&lesson.name) {
            None => return Ok(Scheme::of_all_steps(lesson)),
            Some(RouteSetting::Steps(steps)) => steps.clone(),
            Some(RouteSetting::Named(name)) => named_route(lesson, name)?,
        };
        if route.is_empty() {
            return Err(LessonError(tr!(
                "The route in class.json has no steps. Name at least one, or leave the route out."
            )));
        }
        for number in &route {
            lesson.find(&number.to_string()).map_err(|reason| {
                LessonError(tr!("The route in class.json cannot be used. {reason}", reason))
            })?;
        }
        Ok(Scheme { route })
    }
}

fn named_route(lesson: &Lesson, name: &str) -> Result<BTreeSet<u32>, LessonError> {
    let steps = lesson.routes.get(name).ok_or_else(|| {
        let names = lesson.routes.keys().map(|name| format!("\"{name}\""));
        let choices: Vec<String> = names.chain(["[1, 2, 5]".to_owned()]).collect();
        LessonError(tr!(
            "class.json asks for the route \"{name}\", which the lesson {lesson} does not have. Write a route such as: {choices}",
            name,
            lesson = lesson.name,
            choices = choices.join(", ")
        ))
    })?;
    Ok(steps.iter().copied().collect())
}
