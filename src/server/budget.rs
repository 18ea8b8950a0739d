//! How much of the server's threads and memory one caller may hold at a time.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::connections::Payer;
use crate::workspace::locked;

/// How many of one caller's handlers run at once. The others wait.
const TURNS: usize = 2;

/// For messages on their way in or out: the largest save and the largest reply.
const BYTES_PER_PAYER: usize = 34 << 20;
const BYTES_IN_ALL: usize = 128 << 20;

/// A message up to this size is the everyday kind, and never has to wait for others' large ones.
const SMALL: usize = 256 << 10;

/// How many larger ones are handled at once, since each takes several times its size in memory.
const LARGE_TURNS: usize = 2;

pub(super) struct Budgets {
    accounts: Registry<Payer, Account>,
    bytes: Arc<Semaphore>,
    large_turns: Arc<Semaphore>,
}

struct Account {
    turns: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
}

/// What one message holds of the budgets, until it is dropped.
pub(super) struct Hold {
    account: Arc<Account>,
    shared_bytes: Arc<Semaphore>,
    large_turns: Arc<Semaphore>,
    size: usize,
    own: Option<OwnedSemaphorePermit>,
    shared: Option<OwnedSemaphorePermit>,
}

/// A value for each key, for as long as anybody uses it.
pub(super) struct Registry<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl Budgets {
    pub fn new() -> Self {
        let [bytes, large_turns] = [BYTES_IN_ALL, LARGE_TURNS].map(semaphore);
        Self { accounts: Registry::default(), bytes, large_turns }
    }

    /// For a message that has no bytes yet.
    pub fn hold(&self, payer: Payer) -> Hold {
        let new = || Account { turns: semaphore(TURNS), bytes: semaphore(BYTES_PER_PAYER) };
        Hold {
            account: self.accounts.get(payer, new),
            shared_bytes: self.bytes.clone(),
            large_turns: self.large_turns.clone(),
            size: 0,
            own: None,
            shared: None,
        }
    }
}

impl Hold {
    /// Gives whether there is room for so many more bytes.
    pub fn grow(&mut self, bytes: usize) -> bool {
        // What is larger still takes all that the caller has.
        self.size = (self.size + bytes).min(BYTES_PER_PAYER);
        top_up(&mut self.own, &self.account.bytes, self.size)
            && top_up(&mut self.shared, &self.shared_bytes, self.size.saturating_sub(SMALL))
    }

    pub fn is_large(&self) -> bool {
        self.size > SMALL
    }

    /// Waits until a handler may run for this message. It may until the result is dropped.
    pub async fn turn(&self) -> impl Send + use<> {
        let own = self.account.turns.clone().acquire_owned().await;
        let large = match self.is_large() {
            true => Some(self.large_turns.clone().acquire_owned().await),
            false => None,
        };
        (own, large, self.account.clone())
    }
}

fn semaphore(permits: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(permits))
}

fn top_up(held: &mut Option<OwnedSemaphorePermit>, from: &Arc<Semaphore>, wanted: usize) -> bool {
    let missing = wanted - held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
    let Ok(more) = from.clone().try_acquire_many_owned(missing as u32) else { return false };
    match held {
        Some(held) => held.merge(more),
        None => *held = Some(more),
    }
    true
}

impl<K: Hash + Eq, V> Registry<K, V> {
    pub fn get(&self, key: K, new: impl FnOnce() -> V) -> Arc<V> {
        let mut all = locked(&self.0);
        if let Some(value) = all.get(&key).and_then(Weak::upgrade) {
            return value;
        }
        if all.len() == all.capacity() {
            all.retain(|_, value| value.strong_count() > 0);
        }
        let value = Arc::new(new());
        all.insert(key, Arc::downgrade(&value));
        value
    }
}

impl<K, V> Default for Registry<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_messages_fill_a_callers_budget_and_then_the_servers_but_small_ones_go_on() {
        let budgets = Budgets::new();
        let hold = |host: u8, bytes| {
            let mut hold = budgets.hold(Payer::Address([127, 0, 0, host].into()));
            hold.grow(bytes).then_some(hold)
        };
        let mut held = vec![hold(1, 32 << 20).unwrap()];
        assert!(hold(1, 3 << 20).is_none());
        held.extend([2, 3, 4].map(|host| hold(host, 32 << 20).unwrap()));
        assert!(hold(5, 3 << 20).is_none() && hold(5, SMALL).is_some());
        held.remove(0);
        assert!(hold(1, 32 << 20).is_some());
    }
}
