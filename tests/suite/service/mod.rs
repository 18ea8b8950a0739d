//! The boundary round scripts, on real threads that a test can hold up or make crash.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use lifelab::base::{Diagnostic, Source, language};
use lifelab::lesson::{Lesson, MAIN_LESSON, Work};
use lifelab::service::tasks::{Lint, MarkSteps};
use lifelab::service::{self, Batch, Crashed, Message, Pending, Service, Transport};
use lifelab::workspace::Workspace;

use crate::common::wait_until;

/// What a test does to the runners.
#[derive(Default)]
pub struct Faults {
    /// Runners that are given a task send nothing, as if it ran away.
    pub holds_tasks: bool,
    /// The runner of games sends nothing and hears nothing, and then hears it all at once.
    pub holds_games: bool,
    /// How many runners of games are still to crash.
    pub crashes: usize,
    pub tasks_begun: usize,
}

struct FaultyRunner {
    real: Box<dyn Transport>,
    faults: Rc<RefCell<Faults>>,
    has_task: RefCell<bool>,
    held: RefCell<Vec<Message>>,
}

impl Transport for FaultyRunner {
    fn send(&self, message: Message) {
        if matches!(message, Message::Run(_)) {
            self.has_task.replace(true);
            self.faults.borrow_mut().tasks_begun += 1;
        }
        self.held.borrow_mut().push(message);
    }

    fn receive(&self) -> Result<Option<Batch>, Crashed> {
        let (mut faults, has_task) = (self.faults.borrow_mut(), *self.has_task.borrow());
        if !has_task && faults.crashes > 0 {
            faults.crashes -= 1;
            return Err(Crashed);
        }
        if if has_task { faults.holds_tasks } else { faults.holds_games } {
            return Ok(None);
        }
        self.held.take().into_iter().for_each(|message| self.real.send(message));
        self.real.receive()
    }
}

pub fn faulty_service() -> (Service, Rc<RefCell<Faults>>) {
    let faults = Rc::<RefCell<Faults>>::default();
    let shared = faults.clone();
    let spawn = move || -> Box<dyn Transport> {
        let (real, (has_task, held)) = (service::spawn(Arc::new(|| {})), Default::default());
        Box::new(FaultyRunner { real, faults: shared.clone(), has_task, held })
    };
    (Service::new(spawn), faults)
}

fn result_of<T: 'static>(service: &Service, mut pending: Pending<T>) -> Result<T, Diagnostic> {
    let mut result = None;
    wait_until("a task's result", || {
        service.poll();
        result = pending.poll();
        result.is_some()
    });
    result.unwrap()
}

fn lint(file: &str) -> Lint {
    Lint(vec![vec![Source::new(file, "fn broken() {")]])
}

#[test]
fn each_task_gets_its_own_result_however_many_wait() {
    let (service, _) = faulty_service();
    let files: Vec<_> = (0..3 * service.parallel_tasks()).map(|n| format!("{n}.rhai")).collect();
    let pending: Vec<_> = files.iter().map(|file| service.call(lint(file))).collect();
    for (file, pending) in files.iter().zip(pending).rev() {
        assert_eq!(result_of(&service, pending).unwrap()[0].file, *file);
    }
    assert!(!service.is_busy());
}

#[test]
fn a_task_that_nobody_waits_for_any_more_never_begins() {
    let (service, faults) = faulty_service();
    faults.borrow_mut().holds_tasks = true;
    let runners = service.parallel_tasks() + 1;
    (0..runners + 5).for_each(|_| drop(service.call(lint("stale.rhai"))));
    let wanted = service.call(lint("wanted.rhai"));
    faults.borrow_mut().holds_tasks = false;
    assert_eq!(result_of(&service, wanted).unwrap()[0].file, "wanted.rhai");
    assert_eq!(faults.borrow().tasks_begun, runners + 1);
}

#[test]
fn a_task_that_panics_gives_an_error_and_the_next_one_works() {
    let (service, _) = faulty_service();
    let lesson = Arc::new(Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap());
    let no_such_step = MarkSteps { lesson, work: Work::default(), steps: vec![999], seed: 0 };
    let crash = result_of(&service, service.call(no_such_step)).unwrap_err();
    assert!(crash.message.contains("has crashed"), "{crash}");
    assert_eq!(result_of(&service, service.call(lint("next.rhai"))).unwrap().len(), 1);
}

#[test]
fn a_runner_speaks_the_language_of_each_request() {
    let (service, _) = faulty_service();
    let message = |code| {
        let pending = language::speaking(code, || service.call(lint("a.rhai")));
        result_of(&service, pending).unwrap().remove(0).message
    };
    let (english, german) = (message("en"), message("de"));
    assert_ne!(english, german);
    assert_eq!(message("en"), english);
}
