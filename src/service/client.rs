//! The window's side of the boundary: it starts runners, shares out the work and sorts the replies.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};

use super::game;
use super::protocol::{Batch, Crashed, LinkId, Message, Reply, Request, Transport};
use super::tasks::{Call, Output, Task};
use crate::base::{Diagnostic, language};
use crate::sandbox;

/// A runner cannot be interrupted, so there are enough for a student's checks and lints to get
/// past two runaways whose results nobody wants any more.
const MIN_TASK_RUNNERS: usize = 4;

/// Clones share the runners. None of its functions waits for one.
#[derive(Clone)]
pub struct Service(Rc<RefCell<State>>);

/// The way to one open game or board, which closes when this is dropped.
pub struct Link<Q, R> {
    service: Service,
    id: LinkId,
    wrap: fn(Q) -> Request,
    unwrap: fn(Reply) -> Option<R>,
}

/// A result that is on its way. Dropping it drops the result, and the work too if it has not begun.
pub struct Pending<T>(Option<Rc<Slot<T>>>);

type Slot<T> = RefCell<Option<Result<T, Diagnostic>>>;

struct State {
    spawn: Box<dyn Fn() -> Box<dyn Transport>>,
    /// The runner of the open games and boards.
    live: Option<Connection>,
    inboxes: BTreeMap<LinkId, VecDeque<Result<Reply, Crashed>>>,
    links_opened: LinkId,
    /// Each runner for tasks, with whoever waits for the task that it is running.
    pool: Vec<(Connection, Option<Box<dyn Caller>>)>,
    queue: VecDeque<(Task, Box<dyn Caller>)>,
    max_task_runners: usize,
}

struct Connection {
    transport: Box<dyn Transport>,
    /// How many messages the runner has yet to deal with.
    unhandled: usize,
    is_working: bool,
    language: Option<language::Snapshot>,
}

/// Where a task's result goes, whatever its type.
trait Caller {
    fn is_waiting(&self) -> bool;
    fn deliver(&self, output: Result<Output, Diagnostic>);
}

struct CallerOf<C: Call>(Weak<Slot<C::Output>>);

impl Service {
    /// Runners are started with `spawn` when there is work for them.
    pub fn new(spawn: impl Fn() -> Box<dyn Transport> + 'static) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Rc::new(RefCell::new(State {
            spawn: Box::new(spawn),
            live: None,
            inboxes: BTreeMap::new(),
            links_opened: 0,
            pool: Vec::new(),
            queue: VecDeque::new(),
            max_task_runners: cores.max(MIN_TASK_RUNNERS),
        })))
    }

    pub fn open_game(&self) -> Link<game::Request, game::Reply> {
        self.open(Request::Game, |reply| match reply {
            Reply::Game(reply) => Some(reply),
            Reply::Sandbox(_) => None,
        })
    }

    pub fn open_sandbox(&self) -> Link<sandbox::Request, sandbox::Reply> {
        self.open(Request::Sandbox, |reply| match reply {
            Reply::Sandbox(reply) => Some(reply),
            Reply::Game(_) => None,
        })
    }

    fn open<Q, R>(&self, wrap: fn(Q) -> Request, unwrap: fn(Reply) -> Option<R>) -> Link<Q, R> {
        let mut state = self.0.borrow_mut();
        state.links_opened += 1;
        let id = state.links_opened;
        state.inboxes.insert(id, VecDeque::new());
        Link { service: self.clone(), id, wrap, unwrap }
    }

    pub fn call<C: Call>(&self, call: C) -> Pending<C::Output> {
        let slot = Rc::default();
        let mut state = self.0.borrow_mut();
        state.queue.push_back((call.into_task(), Box::new(CallerOf::<C>(Rc::downgrade(&slot)))));
        state.dispatch();
        Pending(Some(slot))
    }

    /// How many tasks of a long series to have under way, so that one runner stays free.
    pub fn parallel_tasks(&self) -> usize {
        self.0.borrow().max_task_runners - 1
    }

    /// Takes in what the runners have sent. Call it at the start of each frame.
    pub fn poll(&self) {
        let mut state = self.0.borrow_mut();
        state.poll_live();
        state.poll_pool();
        state.dispatch();
    }

    /// Whether a game or a board had yet to deal with a request at the last [`poll`](Self::poll).
    pub fn is_live_runner_busy(&self) -> bool {
        self.0.borrow().live.as_ref().is_some_and(|live| live.unhandled > 0)
    }

    /// Whether any reply or result was still to come at the last [`poll`](Self::poll).
    pub fn is_busy(&self) -> bool {
        let State { live, pool, .. } = &*self.0.borrow();
        live.as_ref().is_some_and(|live| live.unhandled > 0 || live.is_working)
            || pool.iter().any(|(_, caller)| caller.is_some())
    }
}

impl State {
    fn poll_live(&mut self) {
        while let Some(live) = &mut self.live {
            match live.receive() {
                Ok(None) => return,
                Ok(Some(batch)) => {
                    for (link, reply) in batch.replies {
                        // A link that has been closed has no inbox.
                        if let Some(inbox) = self.inboxes.get_mut(&link) {
                            inbox.push_back(Ok(reply));
                        }
                    }
                }
                Err(Crashed) => {
                    self.live = None;
                    self.inboxes.values_mut().for_each(|inbox| inbox.push_back(Err(Crashed)));
                }
            }
        }
    }

    fn poll_pool(&mut self) {
        self.pool.retain_mut(|(runner, caller)| {
            loop {
                let (output, is_alive) = match runner.receive() {
                    Ok(None) => return true,
                    Ok(Some(Batch { output: None, .. })) => continue,
                    Ok(Some(Batch { output: Some(output), .. })) => (output, true),
                    Err(crashed) => (Err(crashed.into()), false),
                };
                if let Some(caller) = caller.take() {
                    caller.deliver(output);
                }
                return is_alive;
            }
        });
    }

    /// Gives waiting tasks to idle runners, and starts more of those if it may.
    fn dispatch(&mut self) {
        self.queue.retain(|(_, caller)| caller.is_waiting());
        let is_idle = |(_, caller): &&mut (_, Option<_>)| caller.is_none();
        while !self.queue.is_empty() {
            if self.pool.len() < self.max_task_runners
                && !self.pool.iter_mut().any(|it| is_idle(&it))
            {
                self.pool.push((Connection::new((self.spawn)()), None));
            }
            let Some((runner, caller)) = self.pool.iter_mut().find(is_idle) else { return };
            let Some((task, waiting)) = self.queue.pop_front() else { return };
            runner.send(Message::Run(Box::new(task)));
            *caller = Some(waiting);
        }
    }
}

impl Connection {
    fn new(transport: Box<dyn Transport>) -> Self {
        Self { transport, unhandled: 0, is_working: false, language: None }
    }

    fn send(&mut self, message: Message) {
        let language = language::Snapshot::current();
        if self.language.as_ref() != Some(&language) {
            self.language = Some(language.clone());
            self.send(Message::Speak(language));
        }
        self.unhandled += 1;
        self.transport.send(message);
    }

    fn receive(&mut self) -> Result<Option<Batch>, Crashed> {
        let batch = self.transport.receive()?;
        if let Some(batch) = &batch {
            self.unhandled -= batch.handled;
            self.is_working = batch.is_working;
        }
        Ok(batch)
    }
}

impl<Q, R> Link<Q, R> {
    pub fn send(&self, request: Q) {
        let State { live, spawn, inboxes, .. } = &mut *self.service.0.borrow_mut();
        // Until its owner has heard of a crash, a request is meant for what is gone.
        if !inboxes[&self.id].iter().any(Result::is_err) {
            let live = live.get_or_insert_with(|| Connection::new(spawn()));
            live.send(Message::Send(self.id, (self.wrap)(request)));
        }
    }

    /// The next reply. After a crash the link leads to a new runner, where nothing is open yet.
    pub fn receive(&self) -> Option<Result<R, Crashed>> {
        let reply = self.service.0.borrow_mut().inboxes.get_mut(&self.id)?.pop_front()?;
        Some(reply.and_then(|reply| (self.unwrap)(reply).ok_or(Crashed)))
    }
}

impl<Q, R> Drop for Link<Q, R> {
    fn drop(&mut self) {
        let mut state = self.service.0.borrow_mut();
        state.inboxes.remove(&self.id);
        if let Some(live) = &mut state.live {
            live.send(Message::Close(self.id));
        }
    }
}

impl<C: Call> Caller for CallerOf<C> {
    fn is_waiting(&self) -> bool {
        self.0.strong_count() > 0
    }

    fn deliver(&self, output: Result<Output, Diagnostic>) {
        if let Some(slot) = self.0.upgrade() {
            slot.replace(Some(
                output.and_then(|it| C::output_of(it).ok_or_else(|| Crashed.into())),
            ));
        }
    }
}

impl<T> Pending<T> {
    /// A result that does not come from a task, with the function that delivers it.
    pub fn promised() -> (Self, impl FnOnce(Result<T, Diagnostic>)) {
        let slot: Rc<Slot<T>> = Rc::default();
        (Self(Some(slot.clone())), move |result| drop(slot.replace(Some(result))))
    }

    /// Whether a result has been asked for and not taken yet.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once, when it is there.
    pub fn poll(&mut self) -> Option<Result<T, Diagnostic>> {
        let result = self.0.as_ref()?.take()?;
        self.0 = None;
        Some(result)
    }
}

/// Nothing has been asked for.
impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}
