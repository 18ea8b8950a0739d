//! Keeps a student's workspace and their class's server in step.
//!
//! Why it works: both sides join as `import` does, so a part may be sent twice, late or to a server
//! that has lost it. Nothing about the server is stored here. Each connection begins by fetching
//! all, which brings back lost files and shows what the server lacks. From then on only changed
//! parts go either way.

mod replica;
mod status;

use std::time::Duration;

use web_time::Instant;

use self::replica::Replica;
use super::api::RefusalKind;
use super::api::class::{FetchSettings, News, NewsFeed, RaiseHand};
use super::api::work::{Changes, Save, Status};
use super::{Client, RETRY_AFTER, RemoteError, Response, Subscription};
use crate::classroom::{ClassSettings, HandIn, Membership, people};
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::people::Person;
use crate::workspace::{Settings, Wake, Workspace};

/// The least time between two calls of one kind.
const INTERVAL: Duration = Duration::from_millis(200);

/// After a failure on this machine, which takes a person to mend.
const LOCAL_RETRY_AFTER: Duration = Duration::from_secs(15);

pub struct Syncer {
    workspace: Workspace,
    membership: Membership,
    client: Client,
    replica: Replica,
    feed: Subscription<NewsFeed>,
    news: Option<News>,
    /// Whether the last call for news has brought some.
    is_connected: bool,
    /// Of the server's last reply. `None` until all has been fetched on this connection.
    revision: Option<u64>,
    /// The same for the class's settings.
    settings_revision: Option<u64>,
    /// Until then, the replica does not know all of the workspace.
    has_ever_fetched: bool,
    /// Those that the pages know of.
    settings: Option<ClassSettings>,
    exchange: Option<Exchange>,
    next_call: Instant,
    problem: Option<SyncState>,
    status: Option<Status>,
    mode: Option<String>,
    is_status_sent: bool,
    hand: Response<()>,
    /// The files that it has changed during this poll.
    changed: Vec<String>,
}

/// Whether the work has reached the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyncState {
    Saved,
    Syncing,
    /// The server does not answer, with the reason.
    Offline(String),
    /// It answers, but some work is not stored, for this reason.
    Failed(String),
    /// The server does not know the card. Nothing more is tried.
    Ended,
    /// The workspace has another membership by now, or none.
    Outdated,
}

/// The one call that is under way.
enum Exchange {
    Settings { revision: u64, response: Response<Option<ClassSettings>> },
    Work { batch: Vec<String>, response: Response<Changes> },
}

impl Syncer {
    /// `wake` is called whenever [`poll`](Self::poll) has something to do.
    pub fn new(workspace: &Workspace, membership: Membership, wake: Wake) -> Self {
        let client = Client::new(&membership.url, &membership.card, wake);
        Self {
            workspace: workspace.clone(),
            membership,
            replica: Replica::new(workspace),
            feed: Subscription::new(&client, NewsFeed {}, INTERVAL),
            client,
            news: None,
            is_connected: false,
            revision: None,
            settings_revision: None,
            has_ever_fetched: false,
            settings: ClassSettings::served(workspace).ok().flatten(),
            exchange: None,
            next_call: Instant::now(),
            problem: None,
            status: None,
            mode: None,
            is_status_sent: false,
            hand: Response::default(),
            changed: Vec::new(),
        }
    }

    pub fn membership(&self) -> &Membership {
        &self.membership
    }

    pub fn person(&self) -> Person {
        Person::of(self.workspace.clone())
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The latest, also while the server is away.
    pub fn news(&self) -> Option<&News> {
        self.news.as_ref()
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Whether all of the server's work has come since the connection began.
    pub fn has_fetched(&self) -> bool {
        self.revision.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.is_connected && self.news.as_ref().is_some_and(|news| news.is_paused)
    }

    pub fn state(&self) -> SyncState {
        if let Some(problem) = &self.problem {
            return problem.clone();
        }
        let is_busy = !self.has_fetched() || self.is_sending() || self.replica.has_batch();
        match self.replica.obstacle() {
            Some(reason) if !is_busy => SyncState::Failed(reason.to_owned()),
            _ if is_busy || self.has_unsent() => SyncState::Syncing,
            _ => SyncState::Saved,
        }
    }

    /// Whether it has seen work that the server has not confirmed.
    pub fn has_unsent(&self) -> bool {
        !self.replica.is_settled() || self.is_sending()
    }

    fn is_sending(&self) -> bool {
        matches!(&self.exchange, Some(Exchange::Work { batch, .. }) if !batch.is_empty())
    }

    /// Whether the server has confirmed all the work, even if it has gone away since.
    pub fn is_all_stored(&self) -> bool {
        match self.state() {
            SyncState::Offline(_) => self.has_ever_fetched && !self.has_unsent(),
            state => state == SyncState::Saved,
        }
    }

    /// What the server has confirmed, if that is all the work.
    pub fn stored_work(&self) -> Option<HandIn> {
        let name = self.person().name;
        self.is_all_stored().then(|| HandIn { name, ..self.replica.whole() })
    }

    /// Takes the paths that a watcher reports, or keys of conflicts that were settled.
    pub fn note_changes(&mut self, paths: &[String]) {
        self.replica.note_changes(paths, self.is_connected);
    }

    /// Has the next poll send what would have waited, as before a tab is hidden.
    pub fn hurry(&mut self) {
        self.replica.hurry();
        if self.problem.is_none() {
            self.next_call = Instant::now();
        }
    }

    /// Compares everything anew, whether or not a watcher has reported it.
    pub fn compare_all(&mut self) {
        self.hang_up();
        self.revision = None;
        self.hurry();
    }

    pub fn set_status(&mut self, status: Status) {
        self.is_status_sent &= self.status.as_ref() == Some(&status);
        self.status = Some(status);
    }

    /// The title of the mode that is open in place of the lesson.
    pub fn set_mode(&mut self, title: Option<String>) {
        self.is_status_sent &= self.mode == title;
        self.mode = title;
    }

    /// The news tell whether it has worked.
    pub fn raise_hand(&mut self, is_raised: bool) {
        self.hand = self.client.call(&RaiseHand { is_raised });
    }

    /// Does what is due, and gives the files that it has changed. `class.json` stands for the
    /// class's settings. `save_edits` is called before work is brought in. It never waits.
    pub fn poll(&mut self, save_edits: &mut dyn FnMut()) -> Vec<String> {
        if !self.is_over()
            && let Err(error) = self.advance(save_edits)
        {
            self.hang_up();
            (self.revision, self.problem) = (None, Some(SyncState::Failed(error.to_string())));
            self.next_call = Instant::now() + LOCAL_RETRY_AFTER;
        }
        std::mem::take(&mut self.changed)
    }

    /// How soon it needs the next poll, if nothing wakes it before.
    pub fn due_in(&self) -> Option<Duration> {
        let due =
            if self.has_call_to_make() { Some(self.next_call) } else { self.replica.next_due() };
        let due = due.filter(|_| self.exchange.is_none()).map(|due| due.max(self.next_call));
        let own = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        (!self.is_over()).then(|| own.min(self.feed.due_in()))
    }

    fn is_over(&self) -> bool {
        matches!(self.problem, Some(SyncState::Ended | SyncState::Outdated))
    }

    fn advance(&mut self, save_edits: &mut dyn FnMut()) -> Result<(), LessonError> {
        self.hand.poll();
        self.follow_news()?;
        self.take_reply(save_edits)?;
        if self.is_over() || self.exchange.is_some() || Instant::now() < self.next_call {
            return Ok(());
        }
        if self.replica.next_due().is_some_and(|due| due <= Instant::now())
            && self.as_member(|this| this.replica.collect_due())? == Some(true)
        {
            self.revision = None;
        }
        if self.has_call_to_make() && self.as_member(|_| Ok(()))?.is_some() {
            self.call();
        }
        Ok(())
    }

    /// Touches the workspace only while it is this student's. They may have left in another
    /// window, and neither that nor the next person's work must reach their copy on the server.
    fn as_member<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, LessonError>,
    ) -> Result<Option<T>, LessonError> {
        self.workspace.clone().exclusively(|| {
            if Membership::load(&self.workspace)?.as_ref() == Some(&self.membership) {
                return work(self).map(Some);
            }
            (self.is_connected, self.problem) = (false, Some(SyncState::Outdated));
            Ok(None)
        })
    }

    fn follow_news(&mut self) -> Result<(), LessonError> {
        let Some(news) = self.feed.poll() else {
            match self.feed.error().cloned() {
                Some(error) if error.kind() == Some(RefusalKind::TooFrequent) => {}
                Some(error) => self.disconnect(&error),
                None => {}
            }
            return Ok(());
        };
        if !std::mem::replace(&mut self.is_connected, true) {
            self.problem.take_if(|problem| matches!(problem, SyncState::Offline(_)));
        }
        let is_new_name = self.news.as_ref().is_none_or(|old| old.name != news.name);
        let name = self.news.insert(news).name.clone();
        if is_new_name && self.person().name != name {
            // Beside somebody who has that name on this machine, the old one stays.
            if self.as_member(|this| Ok(people::set_name(&this.workspace, &name)))? == Some(Ok(()))
            {
                self.changed.push(Settings::FILE.to_owned());
            }
        }
        Ok(())
    }

    fn disconnect(&mut self, error: &RemoteError) {
        self.hang_up();
        (self.is_connected, self.revision, self.settings_revision) = (false, None, None);
        self.is_status_sent = false;
        self.problem = Some(match error.kind() {
            Some(RefusalKind::UnknownCard | RefusalKind::Forbidden) => SyncState::Ended,
            _ => SyncState::Offline(error.to_string()),
        });
        self.feed = Subscription::new(&self.client, NewsFeed {}, INTERVAL).after(RETRY_AFTER);
    }

    fn hang_up(&mut self) {
        if let Some(Exchange::Work { batch, .. }) = self.exchange.take() {
            self.replica.put_back(batch);
            self.is_status_sent = false;
        }
    }

    fn has_call_to_make(&self) -> bool {
        let Some(news) = self.news.as_ref().filter(|_| self.is_connected) else { return false };
        self.settings_revision != Some(news.settings_revision)
            || self.revision.is_none_or(|revision| revision < news.work_revision)
            || self.replica.has_batch()
            || !self.is_status_sent
    }

    /// The settings come first, since their lessons tell a starter from work.
    fn call(&mut self) {
        let revision = self.news.as_ref().map_or(0, |news| news.settings_revision);
        self.exchange = Some(if self.settings_revision != Some(revision) {
            Exchange::Settings { revision, response: self.client.call(&FetchSettings {}) }
        } else if let Some(since) = self.revision {
            let (batch, work) = self.replica.take_batch();
            self.status = self.status.take().or_else(|| Status::as_saved(&self.workspace));
            let status =
                Status { mode: self.mode.clone(), ..self.status.clone().unwrap_or_default() };
            (self.is_status_sent, self.next_call) = (true, Instant::now() + INTERVAL);
            let response = self.client.call(&Save { since, work, status: Some(status) });
            Exchange::Work { batch, response }
        } else {
            Exchange::Work { batch: Vec::new(), response: self.client.call(&Save::default()) }
        });
    }

    fn take_reply(&mut self, save_edits: &mut dyn FnMut()) -> Result<(), LessonError> {
        match &mut self.exchange {
            Some(Exchange::Settings { revision, response }) => {
                let (revision, Some(reply)) = (*revision, response.poll()) else { return Ok(()) };
                self.exchange = None;
                match reply {
                    Ok(settings) => _ = self.as_member(|this| this.take_settings(settings))?,
                    // Settings of a newer release must not keep the work from being saved.
                    Err(RemoteError::Foreign { status: 200 }) => {}
                    Err(error) => {
                        self.take_error(&error, Vec::new());
                        return Ok(());
                    }
                }
                self.settings_revision = Some(revision);
            }
            Some(Exchange::Work { batch, response }) => {
                let Some(reply) = response.poll() else { return Ok(()) };
                let batch = std::mem::take(batch);
                self.exchange = None;
                match reply {
                    Ok(changes) => {
                        _ = self.as_member(|this| this.take_work(changes, save_edits))?
                    }
                    Err(error) => self.take_error(&error, batch),
                }
            }
            None => {}
        }
        Ok(())
    }

    fn take_settings(&mut self, settings: Option<ClassSettings>) -> Result<(), LessonError> {
        ClassSettings::keep_served(&self.workspace, settings.as_ref())?;
        if self.settings != settings {
            self.settings = settings;
            self.changed.push(ClassSettings::FILE.to_owned());
            self.note_changes(&[ClassSettings::FILE.to_owned()]);
        }
        Ok(())
    }

    fn take_work(
        &mut self,
        changes: Changes,
        save_edits: &mut dyn FnMut(),
    ) -> Result<(), LessonError> {
        // A server whose count has gone back was restored from a backup, and sends all.
        let is_all = self.revision.is_none_or(|revision| changes.revision < revision);
        self.changed.extend(self.replica.take_in(changes.work, is_all, save_edits)?);
        (self.revision, self.problem) = (Some(changes.revision), None);
        self.has_ever_fetched = true;
        Ok(())
    }

    fn take_error(&mut self, error: &RemoteError, batch: Vec<String>) {
        use RefusalKind::{Forbidden, Invalid, TooFrequent, TooLarge, UnknownCard};
        self.is_status_sent = false;
        match error.kind() {
            Some(TooLarge | Invalid) if !batch.is_empty() => {
                return self.replica.refuse(batch, &error.to_string());
            }
            None if *error == (RemoteError::Foreign { status: 413 }) && !batch.is_empty() => {
                return self
                    .replica
                    .refuse(batch, &tr!("It is too large for the school's network."));
            }
            None | Some(UnknownCard | Forbidden) => self.disconnect(error),
            Some(TooFrequent) => {}
            Some(_) => self.problem = Some(SyncState::Failed(error.to_string())),
        }
        self.replica.put_back(batch);
        self.next_call = Instant::now() + RETRY_AFTER;
    }

    /// Whether a command that syncs once may end: all is said, or something has failed.
    pub fn is_done(&self) -> bool {
        self.problem.is_some()
            || self.has_fetched() && self.exchange.is_none() && !self.has_call_to_make()
    }
}

impl SyncState {
    /// What it means for the student's work, and what they can do.
    pub fn explanation(&self) -> String {
        match self {
            Self::Saved => tr!("All your work is on the class's server."),
            Self::Syncing => tr!("Your work is on its way to the class's server."),
            Self::Offline(reason) => {
                tr!("{reason} Your work stays on this computer until it can be sent.", reason)
            }
            Self::Failed(reason) => tr!("Not all your work is on the server. {reason}", reason),
            Self::Ended => tr!(
                "Your card does not work any more: your teacher has replaced it, or taken you off the list. Your work stays on this computer. Ask for a new card."
            ),
            Self::Outdated => tr!("This work has left the class, or joined it anew."),
        }
    }
}
