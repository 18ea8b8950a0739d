//! The class's settings, which live on the server, and the lessons that they bring.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use web_time::Instant;

use super::{LiveClass, RETRY_AFTER};
use crate::base::language;
use crate::classroom::ClassSettings;
use crate::lesson::{self, Lesson, LessonError};
use crate::remote::api::class::{FetchSettings, SetSettings};
use crate::remote::{Client, Response};
use crate::tr;
use crate::workspace::Workspace;

pub(super) struct SharedSettings {
    workspace: Workspace,
    /// `None` until the server has told them.
    settings: Option<Rc<ClassSettings>>,
    /// The revision that was asked for last.
    wanted: Option<u64>,
    fetching: Response<Option<ClassSettings>>,
    failed: Option<Instant>,
    is_unsent: bool,
    sending: Response<()>,
    /// By language and name.
    lessons: RefCell<LessonCache>,
}

type LessonCache = BTreeMap<(String, String), Option<Arc<Lesson>>>;

impl LiveClass {
    /// With the teacher's lessons. `None` until the server has told them.
    pub fn settings(&self) -> Option<Rc<ClassSettings>> {
        self.settings.settings.clone()
    }

    /// Sends them to everyone, with those of the teacher's lessons that they name and lack.
    pub fn set_settings(&mut self, settings: ClassSettings) -> Result<(), LessonError> {
        self.settings.set(settings)
    }

    pub fn has_unsent_settings(&self) -> bool {
        self.settings.is_unsent || self.settings.sending.is_busy()
    }

    /// The lessons that the class can take.
    pub fn lesson_names(&self) -> Vec<String> {
        let settings = self.settings().unwrap_or_default();
        lesson::names(&self.settings.workspace, &settings.lessons)
    }

    /// A lesson as the students have it, or else as the teacher does.
    pub fn lesson(&self, name: &str) -> Option<Arc<Lesson>> {
        let SharedSettings { workspace, settings, lessons, .. } = &self.settings;
        let settings = settings.as_ref()?;
        let load = || {
            let sent = settings.load_lesson(&Workspace::in_memory(), name);
            sent.or_else(|_| Lesson::load(workspace, name)).ok().map(Arc::new)
        };
        let key = (language::current(), name.to_owned());
        lessons.borrow_mut().entry(key).or_insert_with(load).clone()
    }

    /// The lesson of a step, and the step's place in it.
    pub fn step(&self, lesson: &str, id: &str) -> Option<(Arc<Lesson>, usize)> {
        let lesson = self.lesson(lesson)?;
        let place = lesson.steps.iter().position(|step| step.id == id)?;
        Some((lesson, place))
    }
}

impl SharedSettings {
    pub fn new(workspace: &Workspace) -> Self {
        let (settings, wanted, fetching, failed, is_unsent, sending, lessons) = Default::default();
        let workspace = workspace.clone();
        Self { workspace, settings, wanted, fetching, failed, is_unsent, sending, lessons }
    }

    /// Gives the reason if a change has not reached the class.
    pub fn poll(&mut self, client: &Client, revision: u64) -> Option<String> {
        let mut failure = self.sending.poll().and_then(Result::err).map(|it| it.to_string());
        match self.fetching.poll() {
            Some(Ok(settings)) => {
                let is_new = settings.is_none() && self.settings.is_none();
                self.take(settings.unwrap_or_default());
                if is_new {
                    failure = self.start_from_own().err().map(|error| error.to_string());
                }
            }
            Some(Err(_)) => (self.wanted, self.failed) = (None, Some(Instant::now())),
            None => {}
        }
        if !self.sending.is_busy() && !self.fetching.is_busy() {
            self.call(client, revision);
        }
        failure.map(|reason| tr!("The settings have not reached the class. {reason}", reason))
    }

    fn call(&mut self, client: &Client, revision: u64) {
        if let Some(settings) = self.settings.as_deref().filter(|_| self.is_unsent) {
            self.sending = client.call(&SetSettings { settings: settings.clone() });
            self.is_unsent = false;
        } else if self.wanted != Some(revision)
            && self.failed.is_none_or(|failed| failed.elapsed() > RETRY_AFTER)
        {
            (self.wanted, self.fetching) = (Some(revision), client.call(&FetchSettings {}));
        }
    }

    fn start_from_own(&mut self) -> Result<(), LessonError> {
        ClassSettings::find(&self.workspace)?.map_or(Ok(()), |own| self.set(own))
    }

    fn set(&mut self, mut settings: ClassSettings) -> Result<(), LessonError> {
        // Another device of the teacher's may have an older copy of a lesson that the class has.
        for (name, files) in settings.with_own_lessons(&self.workspace)?.lessons {
            settings.lessons.entry(name).or_insert(files);
        }
        settings.check(&self.workspace)?;
        self.take(settings);
        // Fetching them afterwards shows what the server has, also if it has refused them.
        (self.is_unsent, self.wanted, self.fetching) = (true, None, Response::default());
        Ok(())
    }

    fn take(&mut self, settings: ClassSettings) {
        if self.settings.as_ref().is_none_or(|before| before.lessons != settings.lessons) {
            self.lessons.get_mut().clear();
        }
        self.settings = Some(Rc::new(settings));
    }
}
