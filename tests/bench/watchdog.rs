//! How long each runaway script runs before it is stopped, and how much memory it takes.
//!
//! Each runs in a process of its own, so that the peak memory is its own. On Linux the time is the
//! processor's, which a busy machine does not stretch; elsewhere it is the clock's, and the memory
//! is not measured.

#[path = "../suite/script/runaways.rs"]
mod runaways;

use std::process::{Command, ExitCode};
use std::time::Instant;

use lifelab::base::Source;
use lifelab::script::{Program, Stage};
use runaways::{HELPERS, IN_THE_HOST, IN_THE_LANGUAGE, SLOW, unpriced};

const MAX_SECONDS: f64 = 1.0;
/// For the scripts that only the limit of 3 s ends, with the time to load them.
const MAX_UNPRICED_SECONDS: f64 = 4.0;
const MAX_MEGABYTES: f64 = 512.0;

/// Honest work, for scale: 16 probes at each of 31×21 places.
const SCANNER: &str = "let n = 0; for y in 0..21 { for x in 0..31 { for dy in -1..3 { for dx in -1..3 { \
    if game.cell(x + dx, y + dy) == \"alive\" && dx >= 0 { n += 1; } } } } } print(operations_left());";

/// A script's name in the report, its text, a part of its error, and how long it may take.
type Case = (String, String, &'static str, f64);

fn main() -> ExitCode {
    let cases = cases();
    if let Ok(index) = std::env::var("RUNAWAY") {
        return measure(&cases[index.parse::<usize>().expect("the number of a case")]);
    }
    let passes = |index: &usize| {
        let mut command = Command::new(std::env::current_exe().expect("the benchmark's own path"));
        command.env("RUNAWAY", index.to_string()).status().is_ok_and(|status| status.success())
    };
    let misses: Vec<_> = (0..cases.len()).filter(|it| !passes(it)).map(|it| &cases[it].0).collect();
    println!("With the wrong ending, too slow, or over {MAX_MEGABYTES} MB: {misses:#?}");
    ExitCode::from(u8::from(!misses.is_empty()))
}

fn cases() -> Vec<Case> {
    let priced = IN_THE_LANGUAGE.iter().chain(IN_THE_HOST).chain(SLOW).chain(&[(SCANNER, "")]);
    let priced = priced.map(|(line, message)| {
        let text = format!("fn on_start(game) {{\n{line}\n}}\n{HELPERS}");
        (line.to_string(), text, *message, MAX_SECONDS)
    });
    let unpriced = unpriced(200_000).map(|text| {
        let line = text.lines().nth(1).unwrap_or("").chars().take(72).collect();
        (line, text, "The watchdog stopped", MAX_UNPRICED_SECONDS)
    });
    priced.chain(unpriced).collect()
}

fn measure((script, text, message, max_seconds): &Case) -> ExitCode {
    let start = Instant::now();
    let source = Source::new("game.rhai", text);
    let ending = Program::load(&[source], Stage::default()).and_then(|program| {
        program.start(&mut program.new_game(1)?)?;
        Ok(program.take_printed().into_iter().map(|line| line.text).collect::<String>())
    });
    let seconds = number_in("/proc/self/schedstat", "")
        .map_or(start.elapsed().as_secs_f64(), |nanoseconds| nanoseconds / 1e9);
    let megabytes =
        number_in("/proc/self/status", "VmHWM:").map_or(0.0, |kilobytes| kilobytes / 1024.0);
    let ending = ending.unwrap_or_else(|problem| problem.message);
    let is_wrong = !ending.contains(message);
    let ending = ending.replace("The watchdog stopped this script: ", "");
    println!("{seconds:6.3} s {megabytes:4.0} MB  {script:72.72} {ending:.40}");
    ExitCode::from(u8::from(is_wrong || seconds > *max_seconds || megabytes > MAX_MEGABYTES))
}

/// The first number after `label` in a file.
fn number_in(path: &str, label: &str) -> Option<f64> {
    std::fs::read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
