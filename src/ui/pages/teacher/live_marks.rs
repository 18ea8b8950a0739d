//! Keeps a class's marks up to date while its files change.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::stored_files::Kept;
use crate::classroom::marking::{Folder, Found, Marker, Marks, Setup, Student, Submission};
use crate::lesson::{LessonError, in_parallel};
use crate::ui::waiting::Waiting;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Shell};
use crate::workspace::{StorageError, Watcher, Workspace};

/// A class that types saves all the time, so the folder is read at most this often, in seconds.
const SEARCH_PAUSE: f64 = 1.0;

/// Students in one job. In the browser a job holds up the page.
const BATCH: usize = if cfg!(target_arch = "wasm32") { 1 } else { 4 };

pub struct Following {
    setup: Result<Arc<Setup>, LessonError>,
    marker: Arc<Marker>,
    kept: Kept,
    watcher: Option<Watcher>,
    is_stale: bool,
    next_search: f64,
    searching: Waiting<Found>,
    marking: Waiting<Vec<Student>>,
    /// `None` until a folder or a file has been read.
    results: Option<(Found, Marks)>,
    /// The submissions that are new or have changed.
    queue: Vec<Submission>,
}

impl Following {
    /// Goes on with what was loaded last time.
    pub fn new(setup: Result<Setup, LessonError>, shell: &mut Shell) -> Self {
        let kept = Kept::load(&shell.workspace).unwrap_or_else(|error| {
            shell.toast(Tone::Bad, error.to_string());
            Kept::empty(&shell.workspace)
        });
        let mut following = Self {
            setup: setup.map(Arc::new),
            marker: Arc::new(Marker::new(kept.seed)),
            kept,
            watcher: None,
            is_stale: false,
            next_search: 0.0,
            searching: Waiting::default(),
            marking: Waiting::default(),
            results: None,
            queue: Vec::new(),
        };
        following.watch(shell.context());
        following
    }

    /// Why nothing can be marked.
    pub fn refusal(&self) -> Option<&LessonError> {
        self.setup.as_ref().err()
    }

    pub fn marks(&self) -> Option<&Marks> {
        Some(&self.results.as_ref()?.1)
    }

    pub fn found(&self) -> Option<&Found> {
        Some(&self.results.as_ref()?.0)
    }

    pub fn folder(&self) -> Option<&Workspace> {
        self.kept.folder.as_ref()
    }

    /// The names of the files that were added one by one.
    pub fn files(&self) -> Vec<String> {
        self.kept.files.list("")
    }

    pub fn is_empty(&self) -> bool {
        self.folder().is_none() && self.files().is_empty()
    }

    /// Whether everybody who was found has marks, if only for what they had a moment ago.
    pub fn is_complete(&self) -> bool {
        let is_marked =
            |(found, marks): &(Found, Marks)| marks.students.len() == found.submissions.len();
        self.results.as_ref().is_some_and(is_marked)
    }

    pub fn seed(&self) -> u64 {
        self.kept.seed
    }

    pub fn set_seed(&mut self, seed: u64, shell: &mut Shell) {
        report(self.kept.set_seed(seed), shell);
        self.start_afresh();
    }

    pub fn mark_by(&mut self, setup: Result<Setup, LessonError>) {
        self.setup = setup.map(Arc::new);
        self.start_afresh();
    }

    /// In place of the folder that was followed. The added files stay.
    pub fn follow(&mut self, folder: Option<Workspace>, shell: &mut Shell) {
        report(self.kept.set_folder(folder), shell);
        self.watch(shell.context());
    }

    pub fn add_file(&mut self, file: &PickedFile, shell: &mut Shell) {
        report(self.kept.add(file), shell);
        self.is_stale = true;
    }

    pub fn remove_file(&mut self, name: &str, shell: &mut Shell) {
        report(self.kept.remove(name), shell);
        self.is_stale = true;
        if self.is_empty() {
            self.start_afresh();
        }
    }

    fn watch(&mut self, context: &Context) {
        let context = context.clone();
        let wake = move || context.request_repaint();
        self.watcher = self.folder().map(|folder| Watcher::new(folder, wake));
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.marker = Arc::new(Marker::new(self.seed()));
        (self.searching, self.marking, self.results, self.queue) = Default::default();
        (self.is_stale, self.next_search) = (!self.is_empty(), 0.0);
    }

    pub fn tick(&mut self, context: &Context) {
        let Ok(setup) = self.setup.clone() else { return };
        if let Some(watcher) = &mut self.watcher {
            self.is_stale |= !watcher.changes().is_empty();
        }
        if let Some(found) = self.searching.poll(context) {
            self.take_found(found);
        }
        if let Some(students) = self.marking.poll(context) {
            self.take_students(students);
        }
        if self.is_stale && !self.searching.is_busy() {
            self.search(context, setup);
        }
        if let Some((found, _)) = &self.results
            && !self.queue.is_empty()
            && !self.marking.is_busy()
        {
            let (marker, lesson) = (self.marker.clone(), found.lesson.clone());
            let batch: Vec<Submission> = self.queue.drain(..BATCH.min(self.queue.len())).collect();
            self.marking.start(move || in_parallel(&batch, |it| marker.mark(&lesson, it)));
            context.request_repaint();
        }
    }

    fn search(&mut self, context: &Context, setup: Arc<Setup>) {
        let wait = self.next_search - context.time();
        context.request_repaint_after(Duration::from_secs_f64(wait.max(0.0)));
        if wait > 0.0 {
            return;
        }
        (self.is_stale, self.next_search) = (false, context.time() + SEARCH_PAUSE);
        let folders: Vec<Workspace> =
            self.folder().into_iter().chain([&self.kept.files]).cloned().collect();
        self.searching
            .start(move || setup.find(&Vec::from_iter(folders.into_iter().map(Folder::whole))));
    }

    /// A student keeps their old marks until the new ones are there, unless the lesson has changed.
    fn take_found(&mut self, found: Found) {
        let students = match self.results.take() {
            Some((_, marks)) if marks.lesson.name == found.lesson.name => marks.students,
            _ => {
                self.marking = Waiting::default();
                Vec::new()
            }
        };
        let is_marked =
            |submission: &&Submission| students.iter().any(|it| *it.submission == **submission);
        self.queue = found.submissions.iter().filter(|it| !is_marked(it)).cloned().collect();
        let marks = self.marker.begin(&found);
        self.results = Some((found, marks));
        self.take_students(students);
    }

    fn take_students(&mut self, mut newer: Vec<Student>) {
        let Some((found, marks)) = &mut self.results else { return };
        newer.append(&mut marks.students);
        let student_of = |submission: &Submission| {
            // A result can arrive for a text that the student has taken back meanwhile.
            let exact = newer.iter().position(|it| *it.submission == *submission);
            let earlier = || newer.iter().position(|it| it.submission.place == submission.place);
            let index = exact.or_else(earlier)?;
            Some(newer.remove(index))
        };
        marks.students = found.submissions.iter().filter_map(student_of).collect();
    }
}

fn report(result: Result<(), StorageError>, shell: &mut Shell) {
    if let Err(error) = result {
        shell.toast(Tone::Bad, error.to_string());
    }
}
