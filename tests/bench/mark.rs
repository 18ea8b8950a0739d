//! How long checking and marking take, whole process. Run: `cargo bench --bench mark`.
//!
//! Every student has solved 12 steps, has a wrong solution for 2 and has not begun the rest. No
//! two students' files are equal, so only the starters' results can be shared.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use lifelab::classroom::HandIn;
use lifelab::classroom::lessons;
use lifelab::lesson::{Lesson, MAIN_LESSON, Step};
use lifelab::workspace::{Workspace, shipped};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Solution = fn(&Step) -> String;

const SOLVED: usize = 12;
const WRONG: usize = 2;
const RUNS: usize = 3;

fn main() -> Outcome<ExitCode> {
    let folder = tempfile::tempdir()?;
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON)?;
    let met = [checks(&lesson, folder.path())?, marking(&lesson, folder.path())?];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn checks(lesson: &Lesson, folder: &Path) -> Outcome<bool> {
    let workspace = Workspace::on_disk(folder.join("work"));
    let kinds: [(&str, Solution); 3] = [
        ("references", |step| step.reference.text.clone()),
        ("starters", |step| step.starter.clone()),
        ("wrong solutions", |step| wrong(step, 0)),
    ];
    let mut met = true;
    for (kind, text) in kinds {
        let mut slowest = (Duration::ZERO, String::new());
        for step in &lesson.steps {
            workspace.write(&step.file, &text(step))?;
            slowest = slowest.max((best_of(folder, &["check", &step.key()])?, step.key()));
        }
        met &= report(&format!("slowest step ({}), {kind}", slowest.1), slowest.0, 0.2);
        met &= report(&format!("all steps, {kind}"), best_of(folder, &["check"])?, 2.0);
    }
    Ok(met)
}

fn marking(lesson: &Lesson, folder: &Path) -> Outcome<bool> {
    let mut met = true;
    for (students, target) in [(30, 20.0), (300, 200.0)] {
        let name = format!("class-{students}");
        let class = Workspace::on_disk(folder.join(&name));
        for student in 0..students {
            class.write(&format!("{student}.lifelab"), &hand_in(lesson, student)?.to_json())?;
        }
        let time = run(folder, &["mark", &name, "--output", "marks"])?;
        let rows = std::fs::read_to_string(folder.join("marks/marks.csv"))?;
        assert_eq!(rows.matches(&format!("\",{SOLVED},")).count(), students, "{rows}");
        met &= report(&format!("marking {students} students"), time, target);
    }
    Ok(met)
}

fn hand_in(lesson: &Lesson, student: usize) -> Outcome<HandIn> {
    let workspace = Workspace::in_memory();
    lessons::prepare(&workspace, lesson)?;
    let steps: Vec<&Step> = lesson.numbered().collect();
    for (index, step) in steps.iter().cycle().skip(student).take(SOLVED + WRONG).enumerate() {
        let text = match (index < SOLVED, student % 2) {
            (false, _) => wrong(step, student),
            (true, 0) => step.reference.text.clone(),
            (true, _) => shipped::read(&path_of(step, "other.rhai")).unwrap_or_default(),
        };
        workspace.write(&step.file, &format!("{text}\n// Student {student}\n"))?;
    }
    Ok(HandIn::collect(&workspace, &format!("Student {student}"))?.0)
}

fn path_of(step: &Step, file: &str) -> String {
    format!("lessons/{MAIN_LESSON}/{}/{file}", step.id)
}

fn wrong(step: &Step, which: usize) -> String {
    let all = shipped::list(&path_of(step, "wrong"));
    shipped::read(&all[which % all.len()]).unwrap_or_default()
}

fn best_of(folder: &Path, arguments: &[&str]) -> Outcome<Duration> {
    (0..RUNS).try_fold(Duration::MAX, |best, _| Ok(best.min(run(folder, arguments)?)))
}

fn run(folder: &Path, arguments: &[&str]) -> Outcome<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    command.args(["--workspace", "work", "--language", "en"]).args(arguments).current_dir(folder);
    let start = Instant::now();
    let output = command.output()?;
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    Ok(start.elapsed())
}

fn report(what: &str, time: Duration, target: f64) -> bool {
    let met = time.as_secs_f64() < target;
    let verdict = if met { "met" } else { "MISSED" };
    println!("{what:<48} {:>8.3} s   target {target} s: {verdict}", time.as_secs_f64());
    met
}
