//! A class's gallery, as a student's or the teacher's window knows it.

use std::sync::Arc;

use crate::remote::api::gallery::{Exhibit, ListExhibits};
use crate::remote::{Client, Refetch};

pub struct Gallery {
    pub client: Client,
    /// The newest first.
    pub exhibits: Arc<[Exhibit]>,
    list: Refetch<Vec<Exhibit>>,
}

impl Gallery {
    pub fn new(client: &Client) -> Self {
        Self { client: client.clone(), exhibits: Arc::default(), list: Refetch::default() }
    }

    /// Catches up with the revision that a feed has told. Gives whether it still lags.
    pub fn follow(&mut self, revision: u64) -> bool {
        if let Some(exhibits) = self.list.poll(&self.client, revision, |_| ListExhibits {}) {
            self.exhibits = exhibits.into();
        }
        self.list.lags(revision)
    }
}
