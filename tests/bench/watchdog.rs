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
use runaways::{HELPERS, IN_THE_HOST, IN_THE_LANGUAGE, SLOW};

const MAX_SECONDS: f64 = 1.0;
const MAX_MEGABYTES: f64 = 512.0;

/// Honest work, for scale: 16 probes at each of 31×21 places.
const SCANNER: &str = "let n = 0; for y in 0..21 { for x in 0..31 { for dy in -1..3 { for dx in -1..3 { \
    if game.cell(x + dx, y + dy) == \"alive\" && dx >= 0 { n += 1; } } } } } print(operations_left());";

fn main() -> ExitCode {
    if let Ok(script) = std::env::var("RUNAWAY") {
        return measure(&script);
    }
    let scripts = runaways().map(|(script, _)| *script);
    let passes = |script: &&str| {
        let program = std::env::current_exe().expect("the benchmark's own path");
        Command::new(program).env("RUNAWAY", script).status().is_ok_and(|status| status.success())
    };
    let misses: Vec<_> = scripts.chain([SCANNER]).filter(|script| !passes(script)).collect();
    println!("With the wrong ending, or over {MAX_SECONDS} s or {MAX_MEGABYTES} MB: {misses:#?}");
    ExitCode::from(u8::from(!misses.is_empty()))
}

fn runaways() -> impl Iterator<Item = &'static runaways::Runaway> {
    IN_THE_LANGUAGE.iter().chain(IN_THE_HOST).chain(SLOW)
}

fn measure(script: &str) -> ExitCode {
    let start = Instant::now();
    let source = Source::new("game.rhai", format!("fn on_start(game) {{\n{script}\n}}\n{HELPERS}"));
    let ending = Program::load(&[source], Stage::default()).and_then(|program| {
        program.start(&mut program.new_game(1)?)?;
        Ok(program.take_printed().into_iter().map(|line| line.text).collect::<String>())
    });
    let seconds = number_in("/proc/self/schedstat", "")
        .map_or(start.elapsed().as_secs_f64(), |nanoseconds| nanoseconds / 1e9);
    let megabytes =
        number_in("/proc/self/status", "VmHWM:").map_or(0.0, |kilobytes| kilobytes / 1024.0);
    let ending = ending.unwrap_or_else(|problem| problem.message);
    let is_wrong = runaways().any(|(known, message)| *known == script && !ending.contains(message));
    let ending = ending.replace("The watchdog stopped this script: ", "");
    println!("{seconds:6.3} s {megabytes:4.0} MB  {script:72.72} {ending:.40}");
    ExitCode::from(u8::from(is_wrong || seconds > MAX_SECONDS || megabytes > MAX_MEGABYTES))
}

/// The first number after `label` in a file.
fn number_in(path: &str, label: &str) -> Option<f64> {
    std::fs::read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
