//! `lifelab replay`: plays a recorded game with no window.

use std::path::PathBuf;
use std::time::Instant;

use super::{CommandError, Options, files, output};
use crate::base::language::translate;
use crate::game::Game;
use crate::mode::{self, Recording, Session};
use crate::tr;

/// After this many seconds, the pace so far tells how long the rest will take.
const SECONDS_TO_JUDGE_PACE: f64 = 2.0;
/// The pace varies, so a replay is given up early only if it would miss its limit by this factor.
const HOPELESS: f64 = 100.0;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A saved or recorded game
    file: PathBuf,
    /// Print the ending as JSON
    #[arg(long)]
    json: bool,
    /// Gives up if the replay takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    time_limit: u64,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let bytes = files::read(&arguments.file, Recording::MAX_BYTES + 1)?;
    let recording = Recording::read(&bytes).map_err(|error| {
        CommandError::Input(format!("{}: {error}", files::shown(&arguments.file)))
    })?;
    mode::translations(&options.workspace(), &recording.mode).activate();
    let mut session = Session::watch(recording, &options.workspace())
        .map_err(|problem| CommandError::Input(problem.to_string()))?;
    play_in_time(&mut session, arguments.time_limit as f64);
    if let Some(problem) = session.problem() {
        return Err(problem.clone().into());
    }
    if session.is_watching() {
        return Err(CommandError::Input(tr!(
            "{file} cannot be replayed within {limit} s. After turn {turn}, {minutes} minute of the game is still to come. If that is right, raise --time-limit."
                | "{file} cannot be replayed within {limit} s. After turn {turn}, {minutes} minutes of the game are still to come. If that is right, raise --time-limit.",
            minutes = session.waits_to_come().div_ceil(60_000),
            file = files::shown(&arguments.file),
            limit = arguments.time_limit,
            turn = session.game().turns.count
        )));
    }
    output::print(&if arguments.json {
        format!("{:#}", session.summary())
    } else {
        in_words(&session.mode().manifest.title, session.game())
    })
}

fn play_in_time(session: &mut Session, limit: f64) {
    let (began, waits) = (Instant::now(), session.waits_to_come() as f64);
    let start = session.game().timers.clock;
    session.watch_while(|game| {
        let seconds = began.elapsed().as_secs_f64();
        let waited = game.timers.clock.saturating_sub(start) as f64;
        let is_hopeless = seconds > SECONDS_TO_JUDGE_PACE
            && waited > 0.0
            && seconds * waits / waited > HOPELESS * limit;
        seconds <= limit && !is_hopeless
    });
}

fn in_words(title: &str, game: &Game) -> String {
    let (title, turn) = (translate(title), game.turns.count);
    let mut lines = vec![match game.outcome.as_str() {
        "" => tr!("{title}: not over yet, in turn {turn}.", title, turn),
        outcome => tr!("{title}: \"{outcome}\" in turn {turn}.", title, outcome, turn),
    }];
    lines.push(tr!(
        "Generation {generation}, population {population}, energy {energy}.",
        generation = game.generation,
        population = game.board.grid.population(),
        energy = game.energy,
    ));
    for (name, value) in &game.fields {
        let value = game.things.to_data(value);
        if value.is_number() {
            lines.push(format!("  {name}: {value}"));
        }
    }
    lines.join("\n")
}
