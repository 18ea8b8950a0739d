//! The window's side of the boundary: it starts runners, shares out the work and sorts the replies.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use super::protocol::{Batch, Crashed, LinkId, Message, Reply, Request, Transport};
use super::tasks::{Call, Output, Task};
use crate::base::{Diagnostic, language};

/// A runner cannot be interrupted, so there are enough for a student's checks and lints to get
/// past two runaways whose results nobody wants any more.
const MIN_TASK_RUNNERS: usize = 4;

/// Clones share the runners. None of its functions waits for one.
#[derive(Clone)]
pub struct Service(Rc<RefCell<State>>);

/// The way to one open game or board, which closes when this is dropped.
pub(crate) struct Link {
    service: Service,
    id: LinkId,
}

/// A result that is on its way. Dropping it drops the result, and the work too if it has not begun.
pub struct Pending<T>(Option<Rc<Slot>>, PhantomData<T>);

/// Where the result for a [`Pending`] goes, whatever its type.
pub(crate) struct Promise(Weak<Slot>);

type Slot = RefCell<Option<Result<Box<dyn Any>, Diagnostic>>>;

struct State {
    spawn: Box<dyn Fn() -> Box<dyn Transport>>,
    /// The runner of the open games and boards.
    live: Option<Connection>,
    inboxes: BTreeMap<LinkId, VecDeque<Result<Reply, Crashed>>>,
    links_opened: LinkId,
    /// Each runner for tasks, with the promise of the task that it is running.
    pool: Vec<(Connection, Option<Promise>)>,
    queue: VecDeque<(Task, Promise)>,
    max_task_runners: usize,
}

struct Connection {
    transport: Box<dyn Transport>,
    /// How many messages the runner has yet to deal with.
    unhandled: usize,
    is_working: bool,
    language: Option<language::Snapshot>,
}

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

    pub(crate) fn open(&self) -> Link {
        let mut state = self.0.borrow_mut();
        state.links_opened += 1;
        let id = state.links_opened;
        state.inboxes.insert(id, VecDeque::new());
        Link { service: self.clone(), id }
    }

    pub fn call<C: Call>(&self, call: C) -> Pending<C::Output> {
        let (pending, promise) = Pending::promised();
        let mut state = self.0.borrow_mut();
        state.queue.push_back((call.into_task(), promise));
        state.dispatch();
        pending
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
            || pool.iter().any(|(_, promise)| promise.is_some())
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
        self.pool.retain_mut(|(runner, promise)| {
            loop {
                let (output, is_alive) = match runner.receive() {
                    Ok(None) => return true,
                    Ok(Some(Batch { output: None, .. })) => continue,
                    Ok(Some(Batch { output: Some(output), .. })) => (output, true),
                    Err(crashed) => (Err(crashed.into()), false),
                };
                if let Some(promise) = promise.take() {
                    promise.deliver(output.map(Output::into_any));
                }
                return is_alive;
            }
        });
    }

    /// Gives waiting tasks to idle runners, and starts more of those if it may.
    fn dispatch(&mut self) {
        self.queue.retain(|(_, promise)| promise.is_awaited());
        let idle = self.pool.iter().filter(|(_, promise)| promise.is_none()).count();
        let wanted = self.pool.len() + self.queue.len().saturating_sub(idle);
        let start = || (Connection::new((self.spawn)()), None);
        self.pool.resize_with(wanted.min(self.max_task_runners), start);
        for (runner, running) in self.pool.iter_mut().filter(|(_, promise)| promise.is_none()) {
            let Some((task, promise)) = self.queue.pop_front() else { return };
            runner.send(Message::Run(task));
            *running = Some(promise);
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

impl Link {
    pub fn send(&self, request: Request) {
        let State { live, spawn, inboxes, .. } = &mut *self.service.0.borrow_mut();
        // Until its owner has heard of a crash, a request is meant for what is gone.
        if !inboxes[&self.id].iter().any(Result::is_err) {
            let live = live.get_or_insert_with(|| Connection::new(spawn()));
            live.send(Message::Send(self.id, request));
        }
    }

    /// The next reply. After a crash the link leads to a new runner, where nothing is open yet.
    pub fn receive(&self) -> Option<Result<Reply, Crashed>> {
        self.service.0.borrow_mut().inboxes.get_mut(&self.id)?.pop_front()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let mut state = self.service.0.borrow_mut();
        state.inboxes.remove(&self.id);
        if let Some(live) = &mut state.live {
            live.send(Message::Close(self.id));
        }
    }
}

impl Promise {
    fn is_awaited(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn deliver(self, result: Result<Box<dyn Any>, Diagnostic>) {
        if let Some(slot) = self.0.upgrade() {
            slot.replace(Some(result));
        }
    }
}

impl<T: 'static> Pending<T> {
    pub(crate) fn promised() -> (Self, Promise) {
        let slot = Rc::default();
        let promise = Promise(Rc::downgrade(&slot));
        (Self(Some(slot), PhantomData), promise)
    }

    /// Whether a result has been asked for and not taken yet.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once, when it is there.
    pub fn poll(&mut self) -> Option<Result<T, Diagnostic>> {
        let result = self.0.as_ref()?.take()?;
        self.0 = None;
        Some(result.and_then(|any| any.downcast().map(|it| *it).map_err(|_| Crashed.into())))
    }
}

/// Nothing has been asked for.
impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}
