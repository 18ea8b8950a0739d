//! A file that is open in the editor.

use std::time::Duration;

use super::history::replaces_work;
use super::{Cause, FileOperation, History, Reason, StorageError, Workspace, decode, tidy};

/// Seconds from the last key to the save.
const SAVE_AFTER: f64 = 0.3;

/// Seconds that text may stay unsaved while the typing never pauses. A teacher may be watching.
const SAVE_AT_LATEST: f64 = 0.6;

/// Seconds between two tries to save.
const RETRY_AFTER: f64 = 2.0;

/// The editor opens no larger file, in bytes.
const MAX_DOCUMENT_SIZE: u64 = 1 << 20;

/// The text in the editor, saved as it happens and once more when it is dropped.
///
/// It never overwrites text that it has not shown: that goes into the [`History`] first. Times
/// are seconds on any steady clock, such as the window's.
pub struct Document {
    workspace: Workspace,
    path: String,
    text: String,
    /// What the file held when it was last read or written.
    saved: String,
    on_file: bool,
    /// The text that was opened, until the first change puts it into the history.
    original: Option<String>,
    /// When the next save is due, and the latest it may be put off to.
    due: Option<(f64, f64)>,
    failure: Option<StorageError>,
    conflict: Option<String>,
    /// Whether the last edit was too large.
    is_refusing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveState<'a> {
    Saved,
    /// A save is due in a moment.
    Unsaved,
    /// There is no such file, or no longer. The next edit or [`Document::save`] makes it.
    NoFile,
    /// The text is only in memory. Saving is tried again every few seconds.
    Failed(&'a StorageError),
}

impl Document {
    /// Opens a file. If there is none, the text is `starter`, and the first edit makes the file.
    pub fn open(workspace: &Workspace, path: &str, starter: &str) -> Result<Self, StorageError> {
        let found = read(workspace, path)?;
        let text = found.clone().unwrap_or_else(|| tidy(starter));
        Ok(Self {
            workspace: workspace.clone(),
            path: path.to_owned(),
            saved: text.clone(),
            original: Some(text.clone()),
            text,
            on_file: found.is_some(),
            due: None,
            failure: workspace.why_unsaved(path),
            conflict: None,
            is_refusing: false,
        })
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn history(&self) -> History {
        History::of(&self.workspace, &self.path)
    }

    pub fn state(&self) -> SaveState<'_> {
        match &self.failure {
            Some(error) => SaveState::Failed(error),
            None if self.is_edited() => SaveState::Unsaved,
            None if self.on_file => SaveState::Saved,
            None => SaveState::NoFile,
        }
    }

    /// Takes the editor's new text. Pasted odd spaces and line ends are made plain. A text that
    /// could never be saved is refused, which shows in [`refusal`](Self::refusal).
    pub fn edit(&mut self, text: &str, now: f64) {
        let text = tidy(text);
        self.is_refusing = text.len() as u64 > MAX_DOCUMENT_SIZE;
        if self.is_refusing {
            return;
        }
        if self.is_edited() && replaces_work(&self.text, &text) {
            // The last keys before a paste belong in the history too. A failure shows in the state.
            self.save().ok();
        }
        self.text = text;
        let latest = self.due.map_or(now + SAVE_AT_LATEST, |(_, latest)| latest);
        self.due = Some((latest.min(now + SAVE_AFTER), latest));
    }

    /// Saves if it is time. Call it in every frame; it says how soon it needs the next call.
    pub fn tick(&mut self, now: f64) -> Option<Duration> {
        if self.due.is_some_and(|(due, _)| now >= due) {
            self.save().ok();
        }
        if !self.is_edited() {
            self.failure = self.workspace.why_unsaved(&self.path);
        }
        self.conflict = self.workspace.take_conflict(&self.path).or(self.conflict.take());
        if self.due.is_none() && self.failure.is_some() && self.is_edited() {
            self.due = Some((now + RETRY_AFTER, now + RETRY_AFTER));
        }
        self.due.and_then(|(due, _)| Duration::try_from_secs_f64(due - now).ok())
    }

    /// Saves now. A failure also shows in [`state`](Self::state).
    pub fn save(&mut self) -> Result<(), StorageError> {
        self.due = None;
        let result = self.workspace.clone().exclusively(|| self.write());
        self.failure = result.clone().err().or_else(|| self.workspace.why_unsaved(&self.path));
        result
    }

    /// Looks at the file again; call it when the watcher names it. Gives `true` if the text has
    /// changed. Unsaved text stays, and the file's text becomes a [conflict](Self::conflict).
    pub fn refresh(&mut self) -> bool {
        let Ok(found) = read(&self.workspace, &self.path) else { return false };
        self.on_file = found.is_some();
        let Some(found) = found.filter(|found| *found != self.saved) else { return false };
        if self.is_edited() {
            self.save().ok();
            return false;
        }
        self.keep_original();
        self.adopt(found);
        true
    }

    /// Resets or restores: `text` takes the place of the present text, which becomes a version.
    /// If that version cannot be kept, nothing changes.
    pub fn replace(&mut self, text: &str) -> Result<(), StorageError> {
        let text = tidy(text);
        self.save()?;
        self.history().replace(&text)?;
        self.adopt(text);
        Ok(())
    }

    /// The text that another editor or window saved while this one had unsaved text. It is in
    /// the history too. To prefer it, pass it to [`replace`](Self::replace).
    pub fn conflict(&self) -> Option<&str> {
        self.conflict.as_deref()
    }

    /// Why the last edit was not taken.
    pub fn refusal(&self) -> Option<StorageError> {
        let cause = Cause::TooLarge { limit: MAX_DOCUMENT_SIZE };
        self.is_refusing.then(|| self.workspace.error(FileOperation::Write, &self.path, cause))
    }

    pub fn dismiss_conflict(&mut self) {
        self.conflict = None;
    }

    fn is_edited(&self) -> bool {
        self.text != self.saved
    }

    fn keep_original(&mut self) {
        if let Some(original) = self.original.take() {
            self.history().record(&original, Reason::Found).ok();
        }
    }

    fn adopt(&mut self, text: String) {
        self.original = None;
        self.history().record(&text, Reason::Found).ok();
        if self.conflict.as_ref() == Some(&text) {
            self.conflict = None;
        }
        self.saved.clone_from(&text);
        self.text = text;
        self.on_file = true;
        self.due = None;
        self.failure = self.workspace.why_unsaved(&self.path);
    }

    fn write(&mut self) -> Result<(), StorageError> {
        let history = self.history();
        let found = read(&self.workspace, &self.path)?;
        if found.is_some() && !self.is_edited() {
            return Ok(());
        }
        // An empty file is nobody's work: another editor is in the middle of its save.
        let theirs = found.filter(|found| ![&self.saved, &self.text, ""].contains(&found.as_str()));
        if let Some(theirs) = theirs {
            self.keep_original();
            history.record(&theirs, Reason::Conflict)?;
            self.conflict = Some(theirs);
            self.workspace.write(&self.path, &self.text)?;
        } else {
            // The file comes first: on a nearly full disk, the history is what goes without.
            self.workspace.write(&self.path, &self.text)?;
            self.keep_original();
        }
        history.record(&self.text, Reason::Typed).ok();
        self.saved.clone_from(&self.text);
        self.on_file = true;
        Ok(())
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        if self.is_edited() {
            // A failure shows in the workspace's save problem.
            self.save().ok();
        }
    }
}

fn read(workspace: &Workspace, path: &str) -> Result<Option<String>, StorageError> {
    Ok(workspace.read_at_most(path, MAX_DOCUMENT_SIZE)?.map(|bytes| decode(&bytes)))
}
