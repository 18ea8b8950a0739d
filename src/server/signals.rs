//! Tells those who watch a feed that it has changed.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch::{Receiver, Sender};

use super::store::ClassId;
use crate::remote::api::StudentId;
use crate::remote::api::matches::MatchId;
use crate::workspace::{locked, now};

/// What a feed depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    /// What one student hears.
    News(StudentId),
    /// What the teacher sees.
    Overview(ClassId),
    /// The answer to the visitor with this number.
    Admission(u32),
    /// The matches of a class.
    Lobby(ClassId),
    /// What one seat of a match sees, or its spectators.
    Seat(MatchId, usize),
}

pub(super) struct Signals {
    versions: Mutex<HashMap<Topic, Sender<u64>>>,
    /// It starts at the time, so that no version of an earlier run comes again.
    last_version: AtomicU64,
}

impl Signals {
    pub fn new() -> Self {
        Self { versions: Mutex::default(), last_version: AtomicU64::new(now() * 1_000) }
    }

    pub fn subscribe(&self, topic: Topic) -> Receiver<u64> {
        let mut versions = locked(&self.versions);
        versions.entry(topic).or_insert_with(|| Sender::new(self.next_version())).subscribe()
    }

    /// Whether a call is waiting for it now.
    pub fn is_watched(&self, topic: Topic) -> bool {
        locked(&self.versions).get(&topic).is_some_and(|it| !it.is_closed())
    }

    /// Call it after the change.
    pub fn notify(&self, topic: Topic) {
        let mut versions = locked(&self.versions);
        // A topic that nobody watches gets a new version with its next subscriber.
        if versions.get(&topic).is_some_and(|it| it.send(self.next_version()).is_err()) {
            versions.remove(&topic);
        }
    }

    fn next_version(&self) -> u64 {
        self.last_version.fetch_add(1, Ordering::Relaxed) + 1
    }
}
