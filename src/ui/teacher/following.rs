//! Keeps a class's marks up to date while its folder changes.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::lesson::marking::{Found, Marker, Marks, Student, Submission};
use crate::lesson::{ClassSettings, Lesson, in_parallel};
use crate::ui::PickedFile;
use crate::ui::waiting::Waiting;
use crate::workspace::{StorageError, Watcher, Workspace};

/// A class that types saves all the time, so the folder is read at most this often, in seconds.
const SEARCH_PAUSE: f64 = 1.0;

/// Students in one job. In the browser a job holds up the page.
const BATCH: usize = if cfg!(target_arch = "wasm32") { 1 } else { 4 };

pub struct Following {
    marker: Result<Arc<Marker>, String>,
    folder: Option<(Workspace, Watcher)>,
    /// Files that were picked one by one. They never go into the followed folder.
    picked: Workspace,
    is_stale: bool,
    next_search: f64,
    searching: Waiting<Found>,
    marking: Waiting<Vec<Student>>,
    found: Found,
    marks: Option<Marks>,
    /// The submissions that are new or have changed.
    queue: Vec<Submission>,
}

type Basis<'a> = Result<(&'a Arc<Lesson>, &'a ClassSettings), String>;

fn marker_for(basis: Basis) -> Result<Arc<Marker>, String> {
    let (lesson, class) = basis?;
    Marker::new(lesson.clone(), class).map(Arc::new).map_err(|error| error.to_string())
}

impl Following {
    pub fn new(basis: Basis) -> Self {
        Self {
            marker: marker_for(basis),
            folder: None,
            picked: Workspace::in_memory(),
            is_stale: false,
            next_search: 0.0,
            searching: Waiting::default(),
            marking: Waiting::default(),
            found: Found::default(),
            marks: None,
            queue: Vec::new(),
        }
    }

    /// Why nothing can be marked.
    pub fn refusal(&self) -> Option<&str> {
        self.marker.as_ref().err().map(String::as_str)
    }

    /// `None` until a folder or a file has been read.
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }

    pub fn found(&self) -> &Found {
        &self.found
    }

    /// The folder that is followed, if other programs can change it.
    pub fn live_folder(&self) -> Option<String> {
        Some(self.folder.as_ref()?.0.folder()?.display().to_string())
    }

    pub fn is_reading(&self) -> bool {
        self.marks.is_none() && self.searching.is_busy()
    }

    /// Whether everybody who was found has marks, if only for what they had a moment ago.
    pub fn is_complete(&self) -> bool {
        self.marks().is_some_and(|marks| marks.students.len() == self.found.submissions.len())
    }

    pub fn seed(&self) -> u64 {
        self.marker.as_ref().map_or(0, |marker| marker.seed())
    }

    pub fn set_seed(&mut self, seed: u64) {
        if let Ok(marker) = &mut self.marker {
            *marker = Arc::new(marker.with_seed(seed));
        }
        self.start_afresh();
    }

    pub fn mark_by(&mut self, basis: Basis) {
        let seed = self.seed();
        self.marker = marker_for(basis);
        self.set_seed(seed);
    }

    pub fn follow(&mut self, folder: Workspace, context: &Context) {
        let context = context.clone();
        let watcher = Watcher::new(&folder, move || context.request_repaint());
        self.folder = Some((folder, watcher));
        self.picked = Workspace::in_memory();
        self.start_afresh();
    }

    /// Students' files often share a name, so one never replaces another.
    pub fn add_file(&mut self, file: &PickedFile) -> Result<(), StorageError> {
        let numbered = (2..).map(|number| format!("{number}/{}", file.name));
        let mut paths = std::iter::once(file.name.clone()).chain(numbered);
        let path = paths.find(|path| !self.picked.exists(path)).unwrap_or_default();
        self.is_stale = true;
        self.picked.write_bytes(&path, &file.bytes)
    }

    fn start_afresh(&mut self) {
        (self.searching, self.marking) = Default::default();
        (self.found, self.marks, self.queue) = Default::default();
        self.is_stale = self.folder.is_some() || !self.picked.list("").is_empty();
        self.next_search = 0.0;
    }

    pub fn tick(&mut self, context: &Context) {
        let Ok(marker) = self.marker.clone() else { return };
        if let Some((_, watcher)) = &mut self.folder {
            self.is_stale |= !watcher.changes().is_empty();
        }
        if let Some(found) = self.searching.poll(context) {
            self.take_found(found, &marker);
        }
        if let Some(students) = self.marking.poll(context) {
            self.take_students(students);
        }
        if self.is_stale && !self.searching.is_busy() {
            self.search(context, &marker);
        }
        if !self.queue.is_empty() && !self.marking.is_busy() {
            let batch: Vec<Submission> = self.queue.drain(..BATCH.min(self.queue.len())).collect();
            self.marking.start(move || in_parallel(&batch, |submission| marker.mark(submission)));
            context.request_repaint();
        }
    }

    fn search(&mut self, context: &Context, marker: &Arc<Marker>) {
        let wait = self.next_search - context.time();
        context.request_repaint_after(Duration::from_secs_f64(wait.max(0.0)));
        if wait > 0.0 {
            return;
        }
        (self.is_stale, self.next_search) = (false, context.time() + SEARCH_PAUSE);
        let followed = self.folder.iter().map(|(folder, _)| folder.clone());
        let (folders, marker): (Vec<_>, _) =
            (followed.chain([self.picked.clone()]).collect(), marker.clone());
        self.searching.start(move || Found::in_folders(&folders, marker.lesson()));
    }

    /// A student keeps their old marks until the new ones are there.
    fn take_found(&mut self, found: Found, marker: &Marker) {
        let students = self.marks.take().map(|marks| marks.students).unwrap_or_default();
        let is_marked =
            |submission: &&Submission| students.iter().any(|it| *it.submission == **submission);
        self.queue = found.submissions.iter().filter(|it| !is_marked(it)).cloned().collect();
        self.marks = Some(marker.begin(&found));
        self.found = found;
        self.take_students(students);
    }

    fn take_students(&mut self, mut newer: Vec<Student>) {
        let Some(marks) = &mut self.marks else { return };
        newer.append(&mut marks.students);
        let student_of = |submission: &Submission| {
            // A result can arrive for a text that the student has taken back meanwhile.
            let exact = newer.iter().position(|it| *it.submission == *submission);
            let earlier = || newer.iter().position(|it| it.submission.place == submission.place);
            let index = exact.or_else(earlier)?;
            Some(newer.remove(index))
        };
        marks.students = self.found.submissions.iter().filter_map(student_of).collect();
    }
}
