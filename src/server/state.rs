//! All that the handlers share.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::assistant::AssistantFile;
use super::budget::Registry;
use super::door::Doors;
use super::matches::Matches;
use super::presence::Presence;
use super::secret::{self, SecretHash};
use super::signals::{Signals, Topic};
use super::store::{ClassId, Member, Store, StoreError};
use crate::assistant::SharedAssistant;
use crate::remote::api::StudentId;
use crate::workspace::locked;

pub(super) struct State {
    pub store: Store,
    pub signals: Arc<Signals>,
    pub matches: Matches,
    pub doors: Mutex<Doors>,
    pub paused: Arc<Mutex<HashSet<ClassId>>>,
    pub presences: Mutex<HashMap<StudentId, Presence>>,
    pub assistant_file: AssistantFile,
    given_assistant: Option<SharedAssistant>,
    /// Each open question to the assistant holds its student's value.
    pub questions: Registry<StudentId, ()>,
    /// A student's saves take turns, since each reads, joins and writes.
    saving: Registry<StudentId, Mutex<()>>,
    temporary_keys: Mutex<HashMap<SecretHash, ClassId>>,
}

impl State {
    pub fn new(
        store: Store,
        assistant_file: AssistantFile,
        given_assistant: Option<SharedAssistant>,
    ) -> Self {
        let (doors, paused, presences, questions, saving, temporary_keys) = Default::default();
        let signals = Arc::new(Signals::new());
        let matches = Matches::new(signals.clone(), Arc::clone(&paused));
        Self {
            store,
            signals,
            matches,
            doors,
            paused,
            presences,
            assistant_file,
            given_assistant,
            questions,
            saving,
            temporary_keys,
        }
    }

    pub fn assistant(&self) -> Result<Option<SharedAssistant>, StoreError> {
        self.given_assistant.clone().map_or_else(|| self.assistant_file.read(), |it| Ok(Some(it)))
    }

    pub fn temporary_key(&self, class: ClassId) -> String {
        let key = secret::key();
        locked(&self.temporary_keys).insert(secret::hash(&key), class);
        key
    }

    /// Whose a card or a key is now.
    pub fn member(&self, secret: &SecretHash) -> Result<Option<Member>, StoreError> {
        if let Some(class) = locked(&self.temporary_keys).get(secret) {
            return Ok(Some(Member { class: *class, student: None }));
        }
        self.store.member(secret)
    }

    pub fn note_call(&self, member: Member) {
        let Some(student) = member.student else { return };
        let (mut presences, now) = (locked(&self.presences), Instant::now());
        let has_come = presences.get_mut(&student).is_none_or(|presence| presence.note_call(now));
        presences.entry(student).or_insert_with(|| Presence::new(now));
        if has_come {
            self.signals.notify(Topic::Overview(member.class));
        }
    }

    pub fn turn_to_save(&self, student: StudentId) -> Arc<Mutex<()>> {
        self.saving.get(student, Mutex::default)
    }

    /// Something has changed that a student and their teacher see.
    pub fn notify_student(&self, class: ClassId, student: StudentId) {
        self.signals.notify(Topic::News(student));
        self.signals.notify(Topic::Overview(class));
    }

    /// Something has changed that everybody in a class sees.
    pub fn notify_class(&self, class: ClassId) -> Result<(), StoreError> {
        for student in self.store.students(class)? {
            self.signals.notify(Topic::News(student.id));
        }
        self.matches.of_class(class).iter().for_each(|room| room.notify_all());
        self.signals.notify(Topic::Overview(class));
        Ok(())
    }
}
