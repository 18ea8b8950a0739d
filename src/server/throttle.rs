//! Rate limits, by the generic cell rate algorithm: each use moves a point in time forward by its
//! cost, and whoever is too far ahead of the clock has to wait.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::workspace::locked;

/// With more entries, those that have rested are forgotten.
const TIDY_ABOVE: usize = 10_000;

pub(super) struct Throttle<K> {
    /// How far ahead of the clock one may be.
    burst: Duration,
    rested_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> Throttle<K> {
    pub fn new(burst: Duration) -> Self {
        Self { burst, rested_at: Mutex::default() }
    }

    /// Takes a turn and gives how long to wait for it, unless that is longer than `patience`.
    pub fn reserve(&self, key: K, cost: Duration, patience: Duration) -> Option<Duration> {
        let (mut all, now) = (locked(&self.rested_at), Instant::now());
        if all.len() > TIDY_ABOVE {
            all.retain(|_, rested_at| *rested_at > now);
        }
        let rested_at = all.entry(key).or_insert(now);
        let wait = rested_at.saturating_duration_since(now + self.burst);
        (wait <= patience).then(|| {
            *rested_at = now.max(*rested_at) + cost;
            wait
        })
    }

    /// For a cost that was not known before.
    pub fn charge(&self, key: K, cost: Duration) {
        self.reserve(key, cost, Duration::MAX);
    }

    pub fn refund(&self, key: &K, cost: Duration) {
        if let Some(rested_at) = locked(&self.rested_at).get_mut(key) {
            *rested_at = rested_at.checked_sub(cost).unwrap_or(*rested_at);
        }
    }
}
