//! A game that runs in the live runner, as its screen knows it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::autosave::GameSaver;
use crate::base::Diagnostic;
use crate::game::{self, BotQuestion, Data, Effect, Layout, Screen};
use crate::mode::autosave::Autosave;
use crate::mode::{BotReply, Mode, fresh_seed, memory};
use crate::script::{self, trace::Trace};
use crate::service::game::{Frame, Opening, Query, Reply, Request, Snapshot};
use crate::service::{self, Crashed, Link, Pending, Promise, Service};
use crate::workspace::{StorageError, Workspace};

/// After a stall, a game catches up by at most this many milliseconds.
const MAX_CAUGHT_UP: u64 = 200;

/// It sends requests and keeps the newest frame. It also does what the runner cannot, having no
/// workspace: it saves the game, and shares what the game remembers.
pub struct LiveGame {
    service: Service,
    link: Link,
    workspace: Workspace,
    /// Every new game gets this seed. Without it, each gets its own.
    fixed_seed: Option<u64>,
    opening: Option<Opening>,
    mode: Option<Arc<Mode>>,
    /// The mode of the last frame that showed no call of a check.
    own_mode: Option<Arc<Mode>>,
    today: Option<Arc<Mode>>,
    frame: Option<Rc<Frame>>,
    /// Why there is no game, or why the newest code could not be read.
    refusal: Option<Diagnostic>,
    snapshot: Option<Snapshot>,
    saver: Option<GameSaver>,
    screen: Screen,
    /// How many requests have been sent, how many dealt with, and which was the last reload.
    sent: Cell<usize>,
    handled: usize,
    last_reload: usize,
    /// Milliseconds that have passed, and that the runner has not been told of.
    unsent_time: Cell<u64>,
    /// How many changes of the game's memory have been stored.
    changes_stored: usize,
    thinking: Option<(BotQuestion, Pending<BotReply>)>,
    queries: RefCell<VecDeque<Promise>>,
    /// What the screen has yet to be given.
    events: Vec<GameEvent>,
    /// The runner has crashed, and has sent no frame since.
    is_recovering: bool,
}

/// What a screen has to act on once.
pub enum GameEvent {
    /// Another game has taken the place of the last.
    Replaced,
    Effects(Vec<Effect>),
    Request(game::Request),
    /// Esc was pressed, and the game has no use for it.
    Escaped,
    /// The game that was left before has moved to the earlier games.
    MovedAside,
    NotStored(StorageError),
}

impl LiveGame {
    /// No game runs until [`open`](Self::open) or [`reload`](Self::reload).
    pub fn new(service: &Service, workspace: &Workspace, fixed_seed: Option<u64>) -> Self {
        Self {
            service: service.clone(),
            link: service.open(),
            workspace: workspace.clone(),
            fixed_seed,
            opening: None,
            mode: None,
            own_mode: None,
            today: None,
            frame: None,
            refusal: None,
            snapshot: None,
            saver: None,
            screen: Screen::default(),
            sent: Cell::new(0),
            handled: 0,
            last_reload: 0,
            unsent_time: Cell::new(0),
            changes_stored: 0,
            thinking: None,
            queries: RefCell::default(),
            events: Vec::new(),
            is_recovering: false,
        }
    }

    pub fn open(&mut self, opening: Opening) {
        self.send(Request::Open(opening.clone()));
        self.opening = Some(opening);
    }

    /// Begins a new game. `code` is the data of a shared code.
    pub fn start(&mut self, mode: Mode, code: Option<Data>) {
        let memory = memory::load(&self.workspace, &mode.name);
        self.open(Opening::New { mode: Arc::new(mode), seed: self.seed(), memory, code });
    }

    /// Swaps the code, or starts the game if there is none. If the code does not load, the last
    /// good code runs on.
    pub fn reload(&mut self, mode: Result<Mode, Diagnostic>) {
        match mode {
            Err(problem) => return self.refusal = Some(problem),
            Ok(mode) if self.opening.is_none() => self.start(mode, None),
            Ok(mode) => self.send(Request::Reload(Arc::new(mode))),
        }
        self.last_reload = self.sent.get();
        self.refusal = self.refusal.take().filter(|_| self.frame.is_none());
    }

    /// Tells a game from a file what its mode is today, which a new game then runs.
    pub(crate) fn compare_scripts_with(&mut self, today: Arc<Mode>) {
        self.send(Request::Today(today.clone()));
        self.today = Some(today);
    }

    pub(crate) fn use_todays_scripts(&self) {
        if let Some(today) = &self.today {
            self.send(Request::Reload(today.clone()));
        }
    }

    pub fn restart(&self) {
        self.send(Request::Restart { seed: self.seed() });
    }

    fn seed(&self) -> u64 {
        self.fixed_seed.unwrap_or_else(fresh_seed)
    }

    /// The runner first hears of the time that has passed, so that a new timer counts from now.
    pub fn send(&self, request: Request) {
        let passed = self.unsent_time.take();
        if passed > 0 {
            self.send(Request::Tick(passed));
        }
        self.sent.update(|sent| sent + 1);
        self.link.send(service::Request::Game(request));
    }

    pub(crate) fn set_screen(&mut self, screen: Screen) {
        // A slow `draw` gets the newest place of the pointer, and not each place on its way.
        if self.screen != screen && !self.is_waiting() {
            self.screen = screen;
            self.send(Request::Screen(screen));
        }
    }

    /// Lets time pass, `speed` times as fast, and bots move. Gives in how many real milliseconds
    /// to call it again, unless a reply will come first.
    pub fn pass_time(&mut self, milliseconds: u64, speed: u64) -> Option<u64> {
        if let Some((question, thinking)) = &mut self.thinking
            && let Some(reply) = thinking.poll()
        {
            let reply = Box::new(reply.unwrap_or_else(BotReply::from));
            let request = Request::BotMove(question.clone(), reply);
            self.send(request);
        }
        let due = self.frame.as_ref()?.wakes_in?;
        let passed = self.unsent_time.get().saturating_add(milliseconds.saturating_mul(speed));
        let passed = passed.min(due.saturating_add(MAX_CAUGHT_UP * speed));
        if self.is_waiting() || passed < due {
            self.unsent_time.set(passed);
            return Some(due.saturating_sub(passed).div_ceil(speed)).filter(|_| !self.is_waiting());
        }
        self.unsent_time.set(0);
        self.send(Request::Tick(passed));
        None
    }

    /// Whether the frame is older than the last request.
    pub fn is_waiting(&self) -> bool {
        self.handled < self.sent.get()
    }

    /// Whether the frame is older than the last code that was sent.
    pub(crate) fn is_reloading(&self) -> bool {
        self.handled < self.last_reload
    }

    /// The newest frame, once the game runs.
    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.frame.as_ref()
    }

    /// The mode that the frame is of.
    pub fn mode(&self) -> Option<&Arc<Mode>> {
        self.mode.as_ref()
    }

    /// The mode of the player's own game, also while that waits behind the call of a check.
    pub(crate) fn own_mode(&self) -> Option<&Arc<Mode>> {
        self.own_mode.as_ref().filter(|_| self.mode.is_some())
    }

    /// Whether a check's call is shown, or has just been asked for.
    pub(crate) fn may_show_call(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.call.is_some() || self.is_waiting())
    }

    /// Why there is no game, or why it runs older code than the newest.
    pub fn refusal(&self) -> Option<&Diagnostic> {
        self.refusal.as_ref().or_else(|| self.frame.as_ref()?.refused.as_ref())
    }

    /// Why the game is paused, if a hook has failed.
    pub fn problem(&self) -> Option<&Diagnostic> {
        self.frame.as_ref()?.problem.as_ref()
    }

    /// Tries code on a copy of the game.
    pub fn console(&self, code: String) -> Pending<script::Reply> {
        self.ask(Query::Console(code))
    }

    pub(crate) fn trace_last_move(&self) -> Pending<Trace> {
        self.ask(Query::TraceLastMove)
    }

    /// The game up to the moment that is shown, as a saved game.
    pub fn recording(&self) -> Pending<String> {
        self.ask(Query::Recording)
    }

    fn ask<T: 'static>(&self, query: Query) -> Pending<T> {
        let (pending, promise) = Pending::promised();
        self.queries.borrow_mut().push_back(promise);
        self.send(Request::Ask(query));
        pending
    }

    /// Takes in the replies. `changed` are the workspace's files that have changed meanwhile.
    pub fn poll(&mut self, changed: &[String]) -> Vec<GameEvent> {
        while let Some(reply) = self.link.receive() {
            match reply {
                Ok(service::Reply::Game(reply)) => self.take(reply),
                _ => self.recover(),
            }
        }
        if self.mode.as_ref().is_some_and(|mode| changed.contains(&memory::path(&mode.name))) {
            self.send_memory();
        }
        std::mem::take(&mut self.events)
    }

    fn take(&mut self, reply: Reply) {
        let events = &mut self.events;
        match reply {
            Reply::Refused(problem) => self.refusal = Some(*problem),
            Reply::Mode(mode) => {
                if self.mode.replace(mode).is_none() {
                    self.send_memory();
                }
            }
            Reply::Frame(mut frame) => {
                match &self.frame {
                    None => self.refusal = None,
                    Some(last) if last.number != frame.number => events.push(GameEvent::Replaced),
                    Some(_) => {}
                }
                if frame.call.is_none() {
                    self.own_mode.clone_from(&self.mode);
                }
                events.push(GameEvent::Effects(std::mem::take(&mut frame.effects)));
                events.extend(frame.requests.drain(..).map(GameEvent::Request));
                (self.frame, self.is_recovering) = (Some(frame.into()), false);
            }
            Reply::Snapshot(snapshot) => {
                let last = self.snapshot.replace(snapshot.clone());
                let is_other_game = last.is_some_and(|last| last.number != snapshot.number);
                // A desk toy is no game to go back to.
                let is_toy = self.frame.as_ref().is_some_and(|it| it.view.layout == Layout::Device);
                if let Some(saver) = self.saver.as_mut().filter(|_| !is_toy) {
                    let followed = saver.follow(&snapshot, is_other_game);
                    events.extend(followed.err().map(GameEvent::NotStored));
                }
            }
            Reply::Bot(job) => {
                self.thinking = Some((job.question.clone(), self.service.call(*job)))
            }
            Reply::Remembered(changes) => {
                let Some(mode) = &self.mode else { return };
                self.changes_stored += changes.len();
                let store = |change| memory::update(&self.workspace, &mode.name, change);
                match changes.iter().try_for_each(store) {
                    Ok(()) => self.send_memory(),
                    Err(error) => events.push(GameEvent::NotStored(error)),
                }
            }
            Reply::Answer(answer) => {
                let why_not = || self.refusal.clone().unwrap_or_else(|| Crashed.into());
                if let Some(promise) = self.queries.get_mut().pop_front() {
                    promise.deliver(answer.map(|answer| answer.into_any()).ok_or_else(why_not));
                }
            }
            Reply::Failed => self.send(Request::SawFailure),
            Reply::Escaped => events.push(GameEvent::Escaped),
            Reply::Handled(count) => self.handled += count,
        }
    }

    fn send_memory(&self) {
        if let Some(mode) = &self.mode {
            let memory = memory::load(&self.workspace, &mode.name);
            self.send(Request::Stored { memory, changes: self.changes_stored });
        }
    }

    /// Brings the game back in a new runner, paused, since going on might crash that one too.
    fn recover(&mut self) {
        self.queries.get_mut().drain(..).for_each(|promise| promise.deliver(Err(Crashed.into())));
        (self.handled, self.changes_stored, self.thinking) = (self.sent.get(), 0, None);
        self.unsent_time.set(0);
        // The new runner numbers its games anew, and cannot go back to an earlier one.
        self.saver.iter_mut().for_each(|saver| saver.earlier = None);
        let Some(opening) = self.opening.take() else { return };
        if std::mem::replace(&mut self.is_recovering, true) {
            (self.frame, self.mode, self.refusal) = (None, None, Some(Crashed.into()));
            // The next game is another one, which must not take this one's file.
            self.snapshot.iter_mut().for_each(|last| last.number = u64::MAX);
            return;
        }
        let opening = match &mut self.snapshot {
            Some(Snapshot { number, save, was_played }) => {
                *number = 0;
                Opening::Resume { save: save.clone(), was_played: *was_played }
            }
            None => opening,
        };
        self.open(opening);
        self.send(Request::Pause(Box::new(Crashed.into())));
        self.send(Request::Screen(self.screen));
        self.send_memory();
        if let Some(today) = self.today.take() {
            self.compare_scripts_with(today);
        }
    }

    /// From now on the game is saved as it is played.
    pub fn save_as_played(&mut self, file: Autosave) {
        self.saver = Some(GameSaver::new(file));
    }

    /// Whether this is the game that the mode's "Where you left off" holds.
    pub(crate) fn is_saved(&self) -> bool {
        self.saver.as_ref().is_some_and(|saver| saver.file.has_written())
    }

    /// Writes the game if that is due. Gives in how many seconds to call it again.
    pub(crate) fn save_if_due(&mut self, now: f64, events: &mut Vec<GameEvent>) -> Option<f64> {
        let is_running = self.frame.as_ref()?.wakes_in.is_some();
        let saver = self.saver.as_mut()?;
        let wait = saver.due_in(now, is_running)?;
        if wait > 0.0 {
            return Some(wait);
        }
        match saver.write_at(now) {
            Ok(true) => events.push(GameEvent::MovedAside),
            Ok(false) => {}
            Err(error) => events.push(GameEvent::NotStored(error)),
        }
        None
    }

    /// Writes the game at once, with all replies that have arrived, if it is one to keep.
    pub fn save(&mut self) -> Result<(), StorageError> {
        self.service.poll();
        self.events = self.poll(&[]);
        self.saver.as_mut().map_or(Ok(false), GameSaver::write).map(drop)
    }
}
