//! How quickly the lesson answers a student: reloading, checks, a round, and resting.

#![allow(clippy::unwrap_used)]

#[path = "../suite/ui/window.rs"]
mod window;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use lifelab::game::Screen;
use lifelab::lesson::{Lesson, MAIN_LESSON, Status, Work};
use lifelab::mode::{Recording, Session};
use lifelab::ui::Route;
use lifelab::workspace::Workspace;
use window::Window;

const SAVES: usize = 21;
const CHECK_RUNS: usize = 5;

fn main() -> ExitCode {
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let (saves, frames_at_rest) = saves_and_rest(&lesson);
    let (solved, begun) = (checks(&lesson, true), checks(&lesson, false));
    let slowest = |times: &[Duration]| times.iter().copied().max().unwrap();
    let rounds = rounds();
    let met = [
        report("saved file to changed game, median", median(saves), 100),
        report("slowest step's checks, solved", slowest(&solved), 200),
        report("slowest step's checks, starter", slowest(&begun), 200),
        report("all steps' checks on one core, solved", solved.iter().sum(), 2000),
        report("all steps' checks on one core, starters", begun.iter().sum(), 2000),
        report("a round with its drawing, median", median(rounds.clone()), 16),
        report(&format!("slowest of {} rounds, with draw", rounds.len()), slowest(&rounds), 16),
        frames_at_rest == 0,
    ];
    println!("{:<44}{frames_at_rest:>9}     (target: 0)", "frames asked for at rest, of 100");
    if met.iter().all(|met| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn report(what: &str, time: Duration, target: u64) -> bool {
    let met = time < Duration::from_millis(target);
    let verdict = if met { "" } else { " MISSED" };
    println!("{what:<44}{:>9.1} ms  (target: {target}){verdict}", time.as_secs_f64() * 1000.0);
    met
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The whole app without a display, on a folder: from writing step 3's file to the frame in which
/// the game's palette has changed. Then, how many of 100 idle frames ask for another.
fn saves_and_rest(lesson: &Lesson) -> (Vec<Duration>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let route = Route::Lesson { name: lesson.name.clone(), step: Some("3".into()) };
    let mut window = Window::with(Workspace::on_disk(folder.path().into()), route, Window::LAPTOP);
    let step = lesson.find("3").unwrap();
    let mut save = |number: usize| {
        let is_solved = number.is_multiple_of(2);
        window.see("Next round").assert_rests();
        timed(|| {
            let text = if is_solved { &step.reference.text } else { &step.starter };
            std::fs::write(folder.path().join(&step.file), text).unwrap();
            window.until("the palette", |window| window.find("Beehive").is_some() == is_solved);
        })
    };
    let saves = (0..SAVES).map(&mut save).collect();
    // The last saves of progress and history come back through the watcher.
    std::thread::sleep(Duration::from_secs(3));
    window.assert_rests();
    let is_restless = |_: &usize| window.frames(1).sleeps_for() < Duration::from_secs(3600);
    (saves, (0..100).filter(is_restless).count())
}

/// For each step, the median time of its checks, from loading the scripts to the shrunk board.
fn checks(lesson: &Lesson, is_solved: bool) -> Vec<Duration> {
    let time_of = |step: &lifelab::lesson::Step| {
        let mut work = Work::default();
        work.set(&step.file, if is_solved { &step.reference.text } else { &step.starter });
        let run =
            || assert_eq!(lesson.job(step, &work).run().status() == Status::Passed, is_solved);
        median((0..CHECK_RUNS).map(|_| timed(run)).collect())
    };
    lesson.steps.iter().map(time_of).collect()
}

/// The rounds of a recorded game on hard, each with its drawing, under the shipped scripts.
fn rounds() -> Vec<Duration> {
    let recording = Recording::read(include_bytes!("../cases/games/defense-hard.json")).unwrap();
    let mut session = Session::watch(recording, &Workspace::in_memory()).unwrap();
    let mut times = Vec::new();
    while let Some(wait) = session.wakes_in().filter(|_| session.is_watching()) {
        let turn = session.game().turns.count;
        let time = timed(|| {
            session.pass_time(wait);
            session.view(Screen::default());
        });
        times.extend((session.game().turns.count > turn).then_some(time));
    }
    assert_eq!(session.game().outcome, "won");
    times
}
