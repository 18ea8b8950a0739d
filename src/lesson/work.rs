//! A student's scripts for one lesson.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::files::MAX_TEXT_SIZE;
use super::{Lesson, Progress, Report, Scheme, Status, Step};
use crate::base::{Diagnostic, Source};
use crate::tr;
use crate::workspace::{History, StorageError, Workspace, decode};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    /// By path in the workspace: a file's text, or why it cannot be read.
    files: BTreeMap<String, Result<String, Diagnostic>>,
}

impl Work {
    pub fn load(workspace: &Workspace, lesson: &Lesson) -> Self {
        let read = |(path, _): (&str, &str)| {
            let bytes = workspace.read_at_most(path, MAX_TEXT_SIZE).transpose()?;
            let text = bytes
                .map(|bytes| decode(&bytes))
                .map_err(|error| Diagnostic::in_file(path, error.to_string()));
            Some((path.to_owned(), text))
        };
        Self { files: lesson.starters().filter_map(read).collect() }
    }

    /// Takes a text that may not be saved yet.
    pub fn set(&mut self, path: &str, text: &str) {
        let text = if text.len() as u64 > MAX_TEXT_SIZE {
            Err(Diagnostic::in_file(path, tr!("This script is larger than the limit of 1 MB.")))
        } else {
            Ok(text.to_owned())
        };
        self.files.insert(path.to_owned(), text);
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path)?.as_deref().ok()
    }

    /// Whether the file is there, even if it cannot be read.
    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The student's solution of a step.
    pub fn solution(&self, step: &Step) -> Result<Source, Diagnostic> {
        match self.files.get(&step.file) {
            Some(Ok(text)) => Ok(step.source(&step.file, text)),
            Some(Err(problem)) => Err(problem.clone()),
            None => Err(Diagnostic {
                hint: Some(tr!(
                    "Run \"lifelab init\" or open the lesson in the app to get the starter back. The file's history in the app has your earlier versions."
                )),
                ..Diagnostic::in_file(&step.file, tr!("This file is missing."))
            }),
        }
    }

    /// The student's helpers. They need not have any.
    pub(crate) fn helpers(&self, lesson: &Lesson) -> Result<Source, Diagnostic> {
        match self.files.get(&lesson.helpers.name) {
            Some(Ok(text)) => Ok(Source::helpers(&lesson.helpers.name, text)),
            Some(Err(problem)) => Err(problem.clone()),
            None => Ok(lesson.helpers.clone()),
        }
    }
}

impl Lesson {
    /// Writes the starters of the files that are not there or have an outdated one, and gives
    /// their paths.
    pub fn write_starters(&self, workspace: &Workspace) -> Result<Vec<String>, StorageError> {
        let mut written = self.renew_starters(workspace)?;
        for (path, starter) in self.starters().filter(|(path, _)| !workspace.exists(path)) {
            workspace.write(path, starter)?;
            written.push(path.to_owned());
        }
        Ok(written)
    }

    /// Tasks and hints speak of today's starters, so these replace untouched ones of an earlier
    /// release or in another language.
    pub fn renew_starters(&self, workspace: &Workspace) -> Result<Vec<String>, StorageError> {
        let (work, mut renewed) = (Work::load(workspace, self), Vec::new());
        for (path, starter) in self.starters() {
            let Some(text) = work.text(path) else { continue };
            let is_it = |other: &str| other.trim().lines().eq(text.trim().lines());
            if !is_it(starter) && self.starters_of(path).iter().any(|other| is_it(other)) {
                workspace.write(path, starter)?;
                renewed.push(path.to_owned());
            }
        }
        Ok(renewed)
    }

    /// Borrows a step once, when it leaves the route, so that a student can still hand it back.
    pub fn follow_route(&self, workspace: &Workspace, scheme: &Scheme) -> Result<(), StorageError> {
        let is_off = |step: &Step| scheme.leaves_out(step);
        let progress = Progress::load(workspace, &self.name)?;
        if self.steps.iter().all(|step| progress.of(step).off_route == is_off(step)) {
            return Ok(());
        }
        let follow = |progress: &mut Progress| {
            for step in &self.steps {
                let done = progress.of_mut(step);
                if done.off_route != is_off(step) {
                    done.off_route = is_off(step);
                    done.borrowed = done.off_route && !done.passes;
                }
            }
        };
        Progress::update(workspace, &self.name, follow).map(drop)
    }

    /// Saves how a step's checks went, and marks a passing text in the file's history.
    pub fn record(
        &self,
        workspace: &Workspace,
        step: &Step,
        work: &Work,
        report: &Report,
    ) -> Result<Progress, StorageError> {
        let passed = report.status() == Status::Passed;
        if let Some(text) = work.text(&step.file).filter(|_| passed) {
            History::of(workspace, &step.file).mark_passed(text)?;
        }
        let progress = Progress::load(workspace, &self.name)?;
        if progress.of(step).passes == passed {
            return Ok(progress);
        }
        Progress::update(workspace, &self.name, |progress| {
            progress.of_mut(step).note_checks(passed)
        })
    }
}
