//! Copies of students' work, of which only the changed parts are fetched.

use std::collections::BTreeMap;
use std::sync::Arc;

use web_time::Instant;

use super::RETRY_AFTER;
use crate::classroom::HandIn;
use crate::remote::api::StudentId;
use crate::remote::api::class::Tile;
use crate::remote::api::work::{Changes, FetchWork};
use crate::remote::{Client, Response};

/// A browser has six connections to a host, and the feeds and the commands need theirs.
const MAX_FETCHES: usize = 3;

#[derive(Default)]
pub(super) struct Mirror(BTreeMap<StudentId, Replica>);

#[derive(Default)]
struct Replica {
    work: Option<Arc<HandIn>>,
    /// Of the work. 0 has everything fetched.
    revision: u64,
    /// The revision that the student's tile had when the last fetch began.
    wanted: Option<u64>,
    response: Response<Changes>,
    failed: Option<Instant>,
}

impl Mirror {
    pub fn work(&self, student: StudentId) -> Option<Arc<HandIn>> {
        self.0.get(&student)?.work.clone()
    }

    pub fn is_fresh(&self, student: StudentId, revision: u64) -> bool {
        self.0.get(&student).is_some_and(|it| it.wanted == Some(revision) && !it.response.is_busy())
    }

    pub fn fetch(&mut self, client: &Client, student: StudentId, revision: u64) {
        let has_room = self.0.values().filter(|it| it.response.is_busy()).count() < MAX_FETCHES;
        let replica = self.0.entry(student).or_default();
        let may_ask = !replica.response.is_busy()
            && replica.failed.is_none_or(|failed| failed.elapsed() > RETRY_AFTER);
        if has_room && may_ask && replica.wanted != Some(revision) {
            replica.wanted = Some(revision);
            replica.response = client.call(&FetchWork { student, since: replica.revision });
        }
    }

    pub fn poll(&mut self) {
        for replica in self.0.values_mut() {
            match replica.response.poll() {
                Some(Ok(changes)) => replica.take(changes),
                Some(Err(_)) => (replica.wanted, replica.failed) = (None, Some(Instant::now())),
                None => {}
            }
        }
    }

    /// The copies stay until each has been fetched whole again.
    pub fn outdate(&mut self) {
        for replica in self.0.values_mut() {
            let (work, failed) = (replica.work.take(), Some(Instant::now()));
            *replica = Replica { work, failed, ..Replica::default() };
        }
    }

    /// Forgets the students who were removed, and follows those who were renamed.
    pub fn keep_only(&mut self, tiles: &[Tile]) {
        self.0.retain(|student, replica| {
            let Some(tile) = tiles.iter().find(|it| it.student == *student) else { return false };
            if let Some(work) = replica.work.as_mut().filter(|work| work.name != tile.name) {
                Arc::make_mut(work).name.clone_from(&tile.name);
            }
            true
        });
    }
}

impl Replica {
    fn take(&mut self, Changes { revision, work }: Changes) {
        // A revision that has gone back means that the server's data is from a backup.
        let is_whole = self.revision == 0 || revision < self.revision;
        if !is_whole && revision == self.revision {
            return;
        }
        let before = self.work.take().filter(|_| !is_whole).map(Arc::unwrap_or_clone);
        let (name, mut parts) = (work.name.clone(), before.unwrap_or_default().into_parts());
        parts.extend(work.into_parts());
        self.work = Some(Arc::new(HandIn { name, ..HandIn::of_parts(parts.into_values()) }));
        self.revision = revision;
    }
}
