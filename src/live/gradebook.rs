//! A gradebook while the teacher writes in it. Each change goes to the workspace within moments.
//! With a server, it stays there only until the server has confirmed it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use web_time::Instant;

use crate::classroom::feedback::{Author, Feedback, Gradebook, Writer};
use crate::classroom::marking::KEPT_FOR_MARKING;
use crate::mode::copy::fingerprint;
use crate::remote::api::class::Overview;
use crate::remote::api::feedback::{FetchGradebook, WriteFeedback};
use crate::remote::api::{RefusalKind, StudentId};
use crate::remote::{Client, RETRY_AFTER, Refetch, RemoteError, Response};
use crate::tr;
use crate::workspace::people::name_key;
use crate::workspace::{StorageError, Workspace};

/// While the teacher types, it is saved this often.
const SAVE_PAUSE: Duration = Duration::from_millis(300);

pub struct LiveGradebook {
    book: Gradebook,
    author: Author,
    workspace: Workspace,
    /// The keys of the students whose feedback has changed since it was saved.
    unsaved: BTreeSet<String>,
    next_save: Instant,
    storage_error: Option<StorageError>,
    server: Option<Server>,
}

/// A student's key in the gradebook is their id there.
struct Server {
    client: Client,
    /// The file of what the server has not confirmed. `None` until the class is known.
    outbox: Option<String>,
    names: BTreeMap<String, String>,
    revision: u64,
    changes: Refetch<BTreeMap<StudentId, Feedback>>,
    /// Keys, in the order of sending.
    unsent: Vec<String>,
    sending: Option<(String, Feedback, Response<()>)>,
    failure: Option<(RemoteError, Instant)>,
}

impl LiveGradebook {
    /// The one for hand-in files.
    pub fn of_files(workspace: &Workspace) -> Self {
        let mut live = Self::empty(workspace, None);
        match workspace.load_json(Gradebook::KEPT) {
            Ok(book) => live.book = book,
            Err(error) => live.storage_error = Some(error),
        }
        live
    }

    /// The one on a class's server. It has to [follow](Self::follow) the overview.
    pub fn of_class(workspace: &Workspace, client: &Client) -> Self {
        let (outbox, names, revision, changes, unsent, sending, failure) = Default::default();
        let client = client.clone();
        let server = Server { client, outbox, names, revision, changes, unsent, sending, failure };
        Self::empty(workspace, Some(server))
    }

    fn empty(workspace: &Workspace, server: Option<Server>) -> Self {
        Self {
            book: Gradebook::default(),
            author: Author::unique(),
            workspace: workspace.clone(),
            unsaved: BTreeSet::new(),
            next_save: Instant::now(),
            storage_error: None,
            server,
        }
    }

    /// Goes on with another key for the same class.
    pub fn set_client(&mut self, client: &Client) {
        self.server.iter_mut().for_each(|server| server.client = client.clone());
    }

    pub fn book(&self) -> &Gradebook {
        &self.book
    }

    pub fn has_server(&self) -> bool {
        self.server.is_some()
    }

    /// Why changes are not where they belong yet.
    pub fn problem(&self) -> Option<String> {
        let unsent = self.server.as_ref().and_then(|it| it.failure.as_ref()).map(|(error, _)| {
            tr!("Some feedback has not reached the server yet. It is kept on this device, and sent by itself. {error}", error)
        });
        self.storage_error.as_ref().map(ToString::to_string).or(unsent)
    }

    /// Changes the feedback for the student with this key and name.
    pub fn write<T>(&mut self, key: &str, name: &str, change: impl FnOnce(&mut Writer) -> T) -> T {
        let feedback = self.book.students.entry(key.to_owned()).or_default();
        name.clone_into(&mut feedback.name);
        self.unsaved.insert(key.to_owned());
        change(&mut feedback.writer(&self.author))
    }

    /// Joins a gradebook that was saved as a file. Gives how many of its students have a place here.
    pub fn take_in(&mut self, file: &Gradebook) -> usize {
        let mut count = 0;
        for (key, feedback) in &file.students {
            let key = match &self.server {
                Some(server) => server.key_of(key),
                None => Some(key.clone()),
            };
            if let Some(key) = key {
                self.join(key, feedback);
                count += 1;
            }
        }
        count
    }

    fn join(&mut self, key: String, feedback: &Feedback) {
        self.book.students.entry(key.clone()).or_default().join(feedback);
        self.unsaved.insert(key);
    }

    /// Deletes the one for hand-in files, for good.
    pub fn remove(&mut self) -> Result<(), StorageError> {
        self.workspace.remove_json(Gradebook::KEPT)?;
        (self.book, self.unsaved) = Default::default();
        Ok(())
    }

    /// Call it with each overview of the class.
    pub fn follow(&mut self, overview: &Overview) {
        let Some(server) = &mut self.server else { return };
        server.revision = overview.feedback_revision;
        server.names =
            overview.tiles.iter().map(|it| (it.student.to_string(), it.name.clone())).collect();
        self.book.students.retain(|key, _| server.names.contains_key(key));
        if server.outbox.is_some() {
            return;
        }
        // The server's address may be another each week, so the file goes by the class's name.
        let path = format!("{KEPT_FOR_MARKING}/unsent-{}.json", fingerprint(&overview.class));
        let left = self.workspace.load_json::<Gradebook>(server.outbox.insert(path));
        let mut left = left.map_err(|error| self.storage_error = Some(error)).unwrap_or_default();
        // What is for a class of this name on another server waits for that one.
        let is_here = |key: &String, name: &str| {
            server.names.get(key).is_some_and(|it| name_key(it) == name_key(name))
        };
        left.students.retain(|key, feedback| is_here(key, &feedback.name));
        left.students.into_iter().for_each(|(key, feedback)| self.join(key, &feedback));
    }

    /// Saves, sends and fetches what is due. Call it when the client wakes, and again within the
    /// time that it gives.
    pub fn tick(&mut self) -> Option<Duration> {
        if self.next_save <= Instant::now() {
            self.save();
        }
        let saving = (!self.unsaved.is_empty()).then_some(SAVE_PAUSE);
        let Some(server) = &mut self.server else { return saving };
        let changes =
            server.changes.poll(&server.client, server.revision, |since| FetchGradebook { since });
        for (student, feedback) in changes.into_iter().flatten() {
            self.book.students.entry(student.to_string()).or_default().join(&feedback);
        }
        if let Some((key, sent)) = server.take_confirmed()
            && let Some(outbox) = &server.outbox
        {
            let is_removed = !server.names.contains_key(&key);
            let forget = |left: &mut Gradebook| {
                left.students.retain(|it, kept| *it != key || !(is_removed || sent.covers(kept)))
            };
            // At worst it is sent once more.
            self.workspace.exclusively(|| {
                if self
                    .workspace
                    .update_json(outbox, forget)
                    .is_ok_and(|left| left.students.is_empty())
                {
                    self.workspace.remove_json(outbox).ok();
                }
            });
        }
        server.send_next(&self.book);
        let is_waiting = server.sending.is_some()
            || !server.unsent.is_empty()
            || server.changes.lags(server.revision);
        saving.or(is_waiting.then_some(RETRY_AFTER))
    }

    /// Saves at once what is waiting to be saved.
    pub fn save(&mut self) {
        if self.unsaved.is_empty() {
            return;
        }
        let saved = match &mut self.server {
            None => self.book.save(&self.workspace, Gradebook::KEPT),
            Some(Server { outbox: None, .. }) => return,
            Some(Server { outbox: Some(outbox), unsent, .. }) => {
                unsent.retain(|key| !self.unsaved.contains(key));
                unsent.extend(self.unsaved.iter().cloned());
                let changed =
                    self.unsaved.iter().map(|key| (key.clone(), self.book.of(key).clone()));
                Gradebook { students: changed.collect() }.save(&self.workspace, outbox)
            }
        };
        self.unsaved.clear();
        (self.storage_error, self.next_save) = (saved.err(), Instant::now() + SAVE_PAUSE);
    }
}

impl Drop for LiveGradebook {
    fn drop(&mut self) {
        self.save();
    }
}

impl Server {
    fn key_of(&self, name: &str) -> Option<String> {
        self.names.iter().find(|(_, it)| name_key(it) == name_key(name)).map(|(key, _)| key.clone())
    }

    /// What needs no more sending, because it has arrived or its student has been removed.
    fn take_confirmed(&mut self) -> Option<(String, Feedback)> {
        let reply = self.sending.as_mut()?.2.poll()?;
        let (key, sent, _) = self.sending.take()?;
        match reply {
            Err(error)
                if error.kind() != Some(RefusalKind::NotFound) || self.names.contains_key(&key) =>
            {
                // The others come first, so that one that is refused holds up nobody.
                self.unsent.retain(|it| *it != key);
                self.unsent.push(key);
                self.failure = Some((error, Instant::now()));
                None
            }
            _ => {
                self.failure = None;
                Some((key, sent))
            }
        }
    }

    fn send_next(&mut self, book: &Gradebook) {
        let is_due = self.failure.as_ref().is_none_or(|(_, time)| time.elapsed() >= RETRY_AFTER);
        if is_due && self.sending.is_none() && !self.unsent.is_empty() {
            let key = self.unsent.remove(0);
            let Ok(student) = key.parse() else { return };
            let call = WriteFeedback { student, feedback: book.of(&key).clone() };
            let response = self.client.call(&call);
            self.sending = Some((key, call.feedback, response));
        }
    }
}
