//! The classes whose door is open, and the visitors who wait there.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::secret::{self, SecretHash};
use super::store::ClassId;
use crate::remote::api::door::{Admission, Visitor};
use crate::remote::api::{Refusal, RefusalKind};
use crate::tr;
use crate::workspace::people::name_key;

const MAX_WAITING: usize = 100;

/// A visitor who has not asked for their answer for this long has left.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(super) struct Doors {
    /// By class, its code.
    open: BTreeMap<ClassId, String>,
    /// By number.
    visits: BTreeMap<u32, Visit>,
    last_number: u32,
}

struct Visit {
    class: ClassId,
    name: String,
    ticket: SecretHash,
    admission: Admission,
    seen: Instant,
    attention: Attention,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attention {
    NotAskedYet,
    Asking,
    /// Until they ask again.
    HungUp,
}

impl Doors {
    pub fn code(&self, class: ClassId) -> Option<String> {
        self.open.get(&class).cloned()
    }

    pub fn open(&mut self, class: ClassId) {
        while !self.open.contains_key(&class) {
            let code = (100_000 + u32::from_le_bytes(secret::random_bytes()) % 900_000).to_string();
            if !self.open.values().any(|taken| *taken == code) {
                self.open.insert(class, code);
            }
        }
    }

    pub fn close(&mut self, class: ClassId) {
        self.open.remove(&class);
    }

    /// The class of a code as it was typed.
    pub fn find(&self, code: &str) -> Result<ClassId, Refusal> {
        let code: String = code.split_whitespace().collect();
        let mut doors = self.open.iter().filter(|(_, own)| code.is_empty() || **own == code);
        match (doors.next(), doors.next()) {
            (Some((class, _)), None) => Ok(*class),
            (Some(_), Some(_)) => Err(RefusalKind::Invalid
                .because(tr!("Several classes are starting. Type the code from the projector."))),
            (None, _) if self.open.is_empty() => Err(RefusalKind::NotFound.because(tr!(
                "Your teacher is not letting anybody in now. Ask them, or use your card."
            ))),
            (None, _) => Err(RefusalKind::NotFound
                .because(tr!("No class has this code now. Look at the projector again."))),
        }
    }

    /// Gives the visitor's number.
    pub fn knock(&mut self, class: ClassId, name: String, ticket: &str) -> Result<u32, Refusal> {
        self.visits.retain(|_, visit| visit.seen.elapsed() < PATIENCE);
        if self.waiting(class).len() >= MAX_WAITING {
            let reason = tr!("Too many are waiting to be let in. Try again in a minute.");
            return Err(RefusalKind::TooFrequent.because(reason));
        }
        self.last_number = self.last_number.wrapping_add(1);
        let (ticket, admission) = (secret::hash(ticket), Admission::Waiting);
        let (seen, attention) = (Instant::now(), Attention::NotAskedYet);
        let visit = Visit { class, name, ticket, admission, seen, attention };
        self.visits.insert(self.last_number, visit);
        Ok(self.last_number)
    }

    /// Somebody who has reloaded the page and knocks again is not their own rival.
    pub fn hide_gone(&mut self, name: &str, is_listening: impl Fn(u32) -> bool) {
        for (number, visit) in &mut self.visits {
            let is_gone = visit.attention == Attention::Asking && !is_listening(*number);
            if is_gone && name_key(&visit.name) == name_key(name) {
                visit.attention = Attention::HungUp;
            }
        }
    }

    pub fn waiting(&self, class: ClassId) -> Vec<Visitor> {
        let is_here = |visit: &Visit| {
            visit.class == class
                && visit.seen.elapsed() < PATIENCE
                && visit.attention != Attention::HungUp
        };
        let visits =
            self.visits.iter().filter(|(_, it)| is_here(it) && it.admission == Admission::Waiting);
        visits
            .map(|(number, visit)| Visitor { number: *number, name: visit.name.clone() })
            .collect()
    }

    /// The number and the answer of the visitor who holds a ticket.
    pub fn ask(&mut self, ticket: &str) -> Option<(u32, Admission)> {
        let ticket = secret::hash(ticket);
        let (number, visit) = self.visits.iter_mut().find(|(_, visit)| visit.ticket == ticket)?;
        (visit.seen, visit.attention) = (Instant::now(), Attention::Asking);
        Some((*number, visit.admission.clone()))
    }

    pub fn answer(&mut self, number: u32, admission: Admission) {
        if let Some(visit) = self.visits.get_mut(&number) {
            visit.admission = admission;
        }
    }
}
