//! Running scripts: the functions they can call, their errors, and the watchdog.

mod api;
mod inspection;
mod library;
mod linker;
mod lists;
pub mod mistakes;
mod numbers;
mod runaways;
mod things;
mod view;
mod watchdog;

use lifelab::base::{Diagnostic, Source};
use lifelab::game::{Game, Input};
use lifelab::script::{Program, Stage};

pub fn source(text: &str) -> Source {
    Source::new("game.rhai", text)
}

/// Loads the scripts and runs `on_start`.
pub fn started(sources: &[Source]) -> Result<(Program, Game), Diagnostic> {
    let program = Program::load(sources, Stage::default())?;
    let mut game = program.new_game(1)?;
    program.start(&mut game)?;
    Ok((program, game))
}

/// Starts a script and runs one generation of its rule.
pub fn played(script: Source) -> Result<Game, Diagnostic> {
    let key = Source::new("key.rhai", "fn on_key(game, key) { game.evolve(); }");
    let (program, mut game) = started(&[script, key])?;
    program.apply(&mut game, &Input::Key("e".into())).map(|()| game)
}

/// What `body` prints when it runs as `on_start`, in a file that also has `more`.
#[track_caller]
pub fn printed(body: &str, more: &str) -> Vec<String> {
    let script = source(&format!("fn on_start(game) {{\n{body}\n}}\n{more}"));
    let (program, _) = started(&[script]).unwrap_or_else(|problem| panic!("{body}\n{problem}"));
    program.take_printed().into_iter().map(|line| line.text).collect()
}
