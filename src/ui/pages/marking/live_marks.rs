//! Keeps a class's marks up to date while its files change.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::stored_files::StoredFiles;
use crate::base::Diagnostic;
use crate::classroom::HandIn;
use crate::classroom::marking::{
    Folder, FoundWork, Marker, Marks, Setup, SharedReport, Student, Submission,
};
use crate::lesson::{LessonError, Report, Step};
use crate::service::tasks::MarkSteps;
use crate::service::{Pending, Service};
use crate::ui::background::Job;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Shell};
use crate::workspace::{Watcher, Workspace};

/// A class that types saves all the time, so the folder is read at most this often, in seconds.
const SEARCH_PAUSE: f64 = 1.0;

/// How often the window looks whether a search has ended.
const LOOK_AGAIN: Duration = Duration::from_millis(15);

pub struct LiveMarks {
    setup: Result<Arc<Setup>, LessonError>,
    marker: Marker,
    store: StoredFiles,
    /// The work on a class's server, with each student's key. Files then bring only worksheets.
    served: Option<Vec<(String, Arc<HandIn>)>>,
    watcher: Option<Watcher>,
    is_stale: bool,
    next_search: f64,
    searching: Option<Job<FoundWork>>,
    marking: Vec<PendingMarks>,
    /// `None` until a folder or a file has been read.
    results: Option<(FoundWork, Marks)>,
    /// The submissions that are new or have changed.
    queue: Vec<Submission>,
}

/// A student whose steps a runner is checking.
struct PendingMarks {
    submission: Submission,
    reports: Vec<SharedReport>,
    pending: Pending<BTreeMap<String, Report>>,
}

impl LiveMarks {
    /// Goes on with what was loaded last time.
    pub fn new(setup: Result<Setup, LessonError>, shell: &mut Shell) -> Self {
        let store = shell.report(StoredFiles::load(&shell.workspace));
        let store = store.unwrap_or_else(|| StoredFiles::empty(&shell.workspace));
        Self::with(setup, store, None, shell)
    }

    /// For the work on a server. It has none until it is [given some](Self::set_work).
    pub fn of_server(setup: Result<Setup, LessonError>, shell: &Shell) -> Self {
        Self::with(setup, StoredFiles::empty(&Workspace::in_memory()), Some(Vec::new()), shell)
    }

    fn with(
        setup: Result<Setup, LessonError>,
        store: StoredFiles,
        served: Option<Vec<(String, Arc<HandIn>)>>,
        shell: &Shell,
    ) -> Self {
        let mut live = Self {
            setup: setup.map(Arc::new),
            marker: Marker::new(store.seed),
            store,
            served,
            watcher: None,
            is_stale: false,
            next_search: 0.0,
            searching: None,
            marking: Vec::new(),
            results: None,
            queue: Vec::new(),
        };
        live.watch(shell.context());
        live
    }

    /// Why nothing can be marked.
    pub fn refusal(&self) -> Option<&LessonError> {
        self.setup.as_ref().err()
    }

    pub fn marks(&self) -> Option<&Marks> {
        Some(&self.results.as_ref()?.1)
    }

    pub fn found(&self) -> Option<&FoundWork> {
        Some(&self.results.as_ref()?.0)
    }

    pub fn folder(&self) -> Option<&Workspace> {
        self.store.folder.as_ref()
    }

    /// The names of the files that were added one by one.
    pub fn files(&self) -> Vec<String> {
        self.store.files.list("")
    }

    pub fn is_empty(&self) -> bool {
        !self.is_served() && self.folder().is_none() && self.files().is_empty()
    }

    pub fn is_served(&self) -> bool {
        self.served.is_some()
    }

    pub fn set_work(&mut self, work: Vec<(String, Arc<HandIn>)>) {
        let before = self.served.take().unwrap_or_default();
        let is_same = |(old, new): (&(_, Arc<_>), &(_, Arc<_>))| Arc::ptr_eq(&old.1, &new.1);
        self.is_stale |= before.len() != work.len() || !before.iter().zip(&work).all(is_same);
        self.served = Some(work);
    }

    /// Whether everybody who was found has marks, if only for what they had a moment ago.
    pub fn is_complete(&self) -> bool {
        let is_marked =
            |(found, marks): &(FoundWork, Marks)| marks.students.len() == found.submissions.len();
        self.results.as_ref().is_some_and(is_marked)
    }

    pub fn seed(&self) -> u64 {
        self.store.seed
    }

    pub fn set_seed(&mut self, seed: u64, shell: &mut Shell) {
        shell.report(self.store.set_seed(seed));
        self.start_afresh();
    }

    pub fn mark_by(&mut self, setup: Result<Setup, LessonError>) {
        self.setup = setup.map(Arc::new);
        self.start_afresh();
    }

    /// In place of the folder that was followed. The added files stay.
    pub fn follow(&mut self, folder: Option<Workspace>, shell: &mut Shell) {
        shell.report(self.store.set_folder(folder));
        self.watch(shell.context());
    }

    pub fn add_file(&mut self, file: &PickedFile, shell: &mut Shell) {
        shell.report(self.store.add(file));
        self.is_stale = true;
    }

    pub fn remove_file(&mut self, name: &str, shell: &mut Shell) {
        shell.report(self.store.remove(name));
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
        self.marker = Marker::new(self.seed());
        self.forget_marks();
    }

    /// The results of scripts that have not changed are still remembered.
    pub fn forget_marks(&mut self) {
        (self.searching, self.marking, self.results, self.queue) = Default::default();
        (self.is_stale, self.next_search) = (!self.is_empty(), 0.0);
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        let Ok(setup) = self.setup.clone() else { return };
        if let Some(watcher) = &mut self.watcher {
            self.is_stale |= !watcher.changes().is_empty();
        }
        if let Some(found) = self.searching.as_ref().and_then(Job::poll) {
            self.searching = None;
            match found {
                Ok(found) => self.take_found(found),
                Err(crashed) => shell.toast(Tone::Bad, Diagnostic::from(crashed).message),
            }
        }
        if self.searching.is_some() {
            shell.context().request_repaint_after(LOOK_AGAIN);
        } else if self.is_stale {
            self.search(shell.context(), setup);
        }
        self.mark(&shell.service);
    }

    fn mark(&mut self, service: &Service) {
        let Some(lesson) = self.found().map(|found| found.lesson.clone()) else { return };
        let mut students = Vec::new();
        self.marking.retain_mut(|PendingMarks { submission, reports, pending }| {
            let Some(new) = pending.poll() else { return true };
            let reports = match &new {
                Ok(_) => std::mem::take(reports),
                // A crash is no result to remember, nor to give to anybody else.
                Err(_) => reports.iter().map(|it| Arc::new((**it).clone())).collect(),
            };
            let report_of = |step: &Step| match &new {
                Ok(new) => new[&step.id].clone(),
                Err(crash) => lesson.job(step, &submission.work).not_run(crash.clone()),
            };
            students.push(Student::of(&lesson, submission, reports, report_of));
            false
        });
        let room = (service.parallel_tasks() - self.marking.len()).min(self.queue.len());
        for submission in self.queue.drain(..room) {
            let reports = self.marker.reports(&lesson, &submission.work);
            let steps: Vec<_> =
                (0..reports.len()).filter(|it| reports[*it].get().is_none()).collect();
            let (lesson, work, seed) =
                (lesson.clone(), submission.work.clone(), self.marker.seed());
            let pending = service.call(MarkSteps { lesson, work, steps, seed });
            self.marking.push(PendingMarks { submission, reports, pending });
        }
        if !students.is_empty() {
            self.take_students(students);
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
            self.folder().into_iter().chain([&self.store.files]).cloned().collect();
        let served = self.served.clone();
        let find = move || {
            let found = setup.find(&Vec::from_iter(folders.into_iter().map(Folder::whole)));
            match served {
                Some(work) => FoundWork { worksheets: found.worksheets, ..setup.find_among(&work) },
                None => found,
            }
        };
        self.searching = Some(Job::start(find));
    }

    /// A student keeps their old marks until the new ones are there, unless the lesson has changed.
    fn take_found(&mut self, found: FoundWork) {
        let students = match self.results.take() {
            Some((_, marks)) if marks.lesson.name == found.lesson.name => marks.students,
            _ => {
                self.marking.clear();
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
