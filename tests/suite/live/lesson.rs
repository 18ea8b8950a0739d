//! A lesson from an edit to its lints, its checks and the changed game.

use std::cell::RefCell;
use std::rc::Rc;

use lifelab::lesson::{Lesson, MAIN_LESSON};
use lifelab::live::{Checked, LiveGame, LiveLesson, Student};
use lifelab::service::Service;
use lifelab::workspace::Workspace;

use crate::common::wait_until;
use crate::service::{Faults, faulty_service};

struct Bench {
    service: Service,
    faults: Rc<RefCell<Faults>>,
    student: Student,
    lesson: LiveLesson,
    game: LiveGame,
    passes: usize,
}

impl Bench {
    fn new() -> Self {
        let ((service, faults), workspace) = (faulty_service(), Workspace::in_memory());
        let student = Student::new(&workspace, Lesson::load(&workspace, MAIN_LESSON).unwrap());
        let (lesson, game) =
            (LiveLesson::new(&service), LiveGame::new(&service, &workspace, Some(1)));
        Self { service, faults, student, lesson, game, passes: 0 }
    }

    fn edit(&mut self, text: &str) -> &mut Self {
        let file = self.student.step().file.clone();
        self.student.reload_work([(file.as_str(), text)].into_iter());
        self.lesson.take_up(&self.student);
        self.lesson.update_game(&self.student, &self.game);
        self.poll();
        self
    }

    fn poll(&mut self) {
        self.service.poll();
        self.game.poll(&[]);
        self.passes += usize::from(self.lesson.poll(&mut self.student, &mut self.game));
    }

    fn settle(&mut self) -> &Checked {
        wait_until("all results", || {
            self.poll();
            !self.service.is_busy() && self.lesson.fresh_results(&self.student).is_some()
        });
        self.lesson.fresh_results(&self.student).unwrap()
    }

    fn game_runs(&self, text: &str) -> bool {
        self.game.mode().unwrap().sources.iter().any(|source| source.text == text)
    }
}

#[test]
fn an_edit_is_linted_checked_and_played() {
    let mut bench = Bench::new();
    let reference = bench.student.step().reference.text.clone();
    assert!(bench.edit(&reference).settle().passed());
    assert!(bench.game_runs(&reference) && bench.student.done().passes);

    assert!(!bench.edit("fn will_live(").settle().passed());
    assert!(bench.lesson.has_error(&bench.student) && !bench.student.done().passes);
    assert_eq!(bench.lesson.stand_ins().len(), 1);
    assert!(bench.game_runs(&reference));
    assert_eq!(bench.passes, 1);
}

#[test]
fn the_result_for_a_text_that_was_changed_meanwhile_is_dropped() {
    let mut bench = Bench::new();
    let step = bench.student.step().clone();
    bench.faults.borrow_mut().holds_tasks = true;
    bench.edit(&step.reference.text).edit(&step.starter);
    bench.faults.borrow_mut().holds_tasks = false;
    assert!(!bench.settle().passed());
    assert!(bench.passes == 0 && !bench.student.done().passed_once);
}
