//! The assistant, against a mock on loopback.

mod changes;
pub mod mock;
mod privacy;
mod server_errors;
mod withheld_code;

use std::process::{Child, Stdio};

use lifelab::assistant::{Inquiry, Machine, Question, Variables};
use lifelab::classroom::ClassSettings;
use lifelab::lesson::{Journal, JournalEntry, Lesson, Level, MAIN_LESSON, Report, Work};
use lifelab::workspace::{Settings, Workspace};

use self::mock::Mock;
use crate::common::{Desk, Ran, wait_until};

pub const KEY: &str = "sk-made-up-for-tests";
const FILE: &str = "cell-defense/06_move_enemies.rhai";
const JOURNAL: &str = "work/cell-defense/journal.json";

/// Step 6, solved in another way than the reference.
pub const RIGHT: &str = "fn move_enemy(enemy, core) {
    let across = core.x - enemy.x;
    let down = core.y - enemy.y;
    if abs(across) >= abs(down) { enemy.x += sign(across); } else { enemy.y += sign(down); }
}
";

pub fn fenced(code: &str) -> String {
    format!("Here is my change.\n```rhai\n{code}```\n")
}

/// With a time-out that no test reaches.
pub fn machine(url: &str) -> Machine {
    let variables = Variables::read(|name| match name {
        "LIFELAB_AI_URL" => Some(url.to_owned()),
        "LIFELAB_AI_KEY" => Some(KEY.to_owned()),
        "LIFELAB_AI_TIMEOUT" => Some("3600".to_owned()),
        _ => None,
    });
    Machine { variables, ..Machine::default() }
}

/// Asks about step 6 with this text in its file.
fn inquire(mock: &Mock, level: Level, file: &str) -> Inquiry {
    inquire_with(&machine(&mock.url), level, file)
}

pub fn inquire_with(machine: &Machine, level: Level, file: &str) -> Inquiry {
    let workspace = &Workspace::in_memory();
    let lesson = &Lesson::load(workspace, MAIN_LESSON).unwrap();
    let (step, mut work) = (lesson.find("6").unwrap(), Work::default());
    work.set(FILE, file);
    let (report, journal, work) = (&Report { checks: Vec::new() }, &Journal::default(), &work);
    let question =
        Question { text: "Why?", level, lesson, step, work, report, journal, name: "", workspace };
    let server = machine.server(&ClassSettings::default(), &Settings::default());
    Inquiry::start(&question, &server.unwrap()).unwrap()
}

pub fn end_of(inquiry: &mut Inquiry) -> JournalEntry {
    let mut entry = None;
    wait_until("the end of the inquiry", || {
        entry = inquiry.poll();
        entry.is_some()
    });
    entry.unwrap()
}

/// `lifelab ask 6 …`, while it runs.
pub struct Asking(Child);

impl Asking {
    pub fn start(desk: &Desk, question: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = desk.command(&["ask", "6"]);
        command.args(question).env("LIFELAB_AI_TIMEOUT", "3600").envs(variables.iter().copied());
        command.env("XDG_CONFIG_HOME", desk.path("config"));
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn at(desk: &Desk, url: &str, question: &str) -> Self {
        let variables =
            [("LIFELAB_AI_URL", url), ("LIFELAB_AI_KEY", KEY), ("LIFELAB_AI_MODEL", "small")];
        Self::start(desk, &[question], &variables)
    }

    pub fn end(self) -> Ran {
        let output = self.0.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

fn set_class(desk: &Desk, assistant: serde_json::Value) {
    desk.write(
        "work/class.json",
        serde_json::json!({ "version": 1, "assistant": assistant }).to_string(),
    );
}
