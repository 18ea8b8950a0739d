//! The class server, on loopback.

mod assistant;
mod commands;
mod door;
mod faults;
pub mod feedback;
mod limits;
pub mod matches;
pub mod process;
mod samples;
mod site;
mod trust;
pub mod wire;
mod work;

use std::sync::Arc;

use lifelab::classroom::HandIn;
use lifelab::remote::api::class::{Overview, OverviewFeed};
use lifelab::remote::api::work::{Changes, Save};
use lifelab::remote::api::{Feed, RefusalKind, StudentId, Watch};
use lifelab::remote::{Client, RemoteError};
use lifelab::server::store::{ClassId, Store};
use lifelab::server::{Config, Server};
use lifelab::workspace::Workspace;

/// A running server with the class 7b.
pub struct School {
    pub server: Server,
    pub class: ClassId,
    pub key: String,
    /// These two are in the order of the names.
    pub cards: Vec<String>,
    pub ids: Vec<StudentId>,
    pub data: tempfile::TempDir,
}

impl School {
    pub fn new(names: &[&str]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let server = Server::start(Config::new(data.path().into())).unwrap();
        let names: Vec<String> = names.iter().map(|name| (*name).to_owned()).collect();
        let (class, key, cards) = server.store().add_class("7b", &names).unwrap();
        let ids = server.store().students(class.id).unwrap().iter().map(|it| it.id).collect();
        let cards = cards.into_iter().map(|it| it.card).collect();
        Self { server, class: class.id, key, cards, ids, data }
    }

    pub fn url(&self) -> String {
        self.server.local_url()
    }

    pub fn client(&self, secret: &str) -> Client {
        Client::new(&self.url(), secret, Arc::new(|| {}))
    }

    pub fn teacher(&self) -> Client {
        self.client(&self.key)
    }

    pub fn student(&self, place: usize) -> Client {
        self.client(&self.cards[place])
    }

    /// Until [`free_disk`](Self::free_disk), SQLite has no room for a save, however small.
    pub fn fill_disk(&self) {
        self.execute(
            "CREATE TABLE ballast (bytes BLOB);
             CREATE TRIGGER ballast AFTER UPDATE OF work_revision ON students
             BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END",
        );
        self.server.store().limit_pages(1).unwrap();
    }

    pub fn free_disk(&self) {
        self.execute("DROP TRIGGER ballast; DROP TABLE ballast");
        self.server.store().limit_pages(u32::MAX - 1).unwrap();
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data.path().join(Store::FILE)).unwrap()
    }

    fn execute(&self, sql: &str) {
        self.database().execute_batch(sql).unwrap();
    }

    pub fn overview(&self) -> Overview {
        value_of(&self.teacher(), OverviewFeed {})
    }
}

/// A feed's value now.
pub fn value_of<F: Feed>(client: &Client, feed: F) -> F::Value {
    client.wait(&Watch { seen: None, feed }).unwrap().value
}

/// Sends all of a workspace, and fetches all.
pub fn save(client: &Client, workspace: &Workspace) -> Changes {
    let (work, _) = HandIn::collect(workspace, "anybody").unwrap();
    client.wait(&Save { work, ..Save::default() }).unwrap()
}

#[track_caller]
pub fn refusal<T>(result: Result<T, RemoteError>) -> RefusalKind {
    let error = result.map(drop).unwrap_err();
    error.kind().unwrap_or_else(|| panic!("{error}"))
}
