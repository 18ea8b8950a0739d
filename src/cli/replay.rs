//! `lifelab replay`

use std::path::PathBuf;

use super::{Failure, Options, files, output};
use crate::game::Game;
use crate::language::translate;
use crate::mode::{Recording, Session};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A saved or recorded game
    file: PathBuf,
    /// Print the ending as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let bytes = files::read(&arguments.file, Recording::LARGEST + 1)?;
    let recording = Recording::read(&bytes)
        .map_err(|error| Failure::Input(format!("{}: {error}", files::shown(&arguments.file))))?;
    let mut session = Session::watch(recording, &options.workspace())
        .map_err(|problem| Failure::Input(problem.to_string()))?;
    session.watch_to_end();
    if let Some(problem) = session.problem() {
        return Err(problem.clone().into());
    }
    output::print(&match arguments.json {
        true => format!("{:#}", session.summary()),
        false => in_words(&session.mode().manifest.title, session.game()),
    })
}

fn in_words(title: &str, game: &Game) -> String {
    let (title, turn) = (translate(title), game.turns.count);
    let mut lines = vec![match game.outcome.as_str() {
        "" => tr!("{title}: not over yet, in turn {turn}.", title = title, turn = turn),
        outcome => tr!(
            "{title}: \"{outcome}\" in turn {turn}.",
            title = title,
            outcome = outcome,
            turn = turn
        ),
    }];
    lines.push(tr!(
        "Generation {generation}, population {population}, energy {energy}.",
        generation = game.generation,
        population = game.board.grid.population(),
        energy = game.energy,
    ));
    for (name, value) in game.fields.iter().map(|(name, value)| (name, game.things.to_data(value)))
    {
        if value.is_number() {
            lines.push(format!("  {name}: {value}"));
        }
    }
    lines.join("\n")
}
