//! `lifelab tournament`: a class's bots against each other.

use std::path::{Path, PathBuf};

use super::mark::CsvFlags;
use super::{CommandError, Options, files, output};
use crate::classroom::marking::{FoundWork, Setup, UnmarkedCause};
use crate::lesson::in_parallel;
use crate::mode::tournament::{self, Match, Standing, Tournament};
use crate::tr;

/// More would take days, and their recordings would fill the memory.
const MAX_MATCHES: usize = 20_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Bots as .rhai files, or in hand-ins, workspaces and zip files, at any depth
    folder: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How often each bot plays each other on each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=100))]
    rounds: u16,
    /// Lets the shipped bots take part
    #[arg(long)]
    with_shipped_bots: bool,
    /// A folder for table.csv and a recording of each match
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvFlags,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let tournament = gather(arguments, options)?;
    let pairings = tournament.pairings(arguments.seed, arguments.rounds.into());
    let bar = output::progress_bar(pairings.len(), tr!("Playing"));
    let matches =
        in_parallel(&pairings, |pairing| tournament.play(*pairing).inspect(|_| bar.inc(1)));
    bar.finish_and_clear();
    let matches: Result<Vec<Match>, _> = matches.into_iter().collect();
    let matches = matches.map_err(|problem| CommandError::Script(problem.to_string()))?;

    let table = tournament.table(&matches);
    let rows = rows(&tournament, &table);
    output::print(&aligned(&rows))?;
    for (row, error) in table.iter().filter_map(|row| Some((row, row.error.as_ref()?))) {
        let bot = &tournament.entrants()[row.entrant].name;
        output::warn(&tr!("The bot {bot} lost moves to an error: {error}", bot, error));
    }
    let Some(folder) = &arguments.output else { return Ok(()) };
    options.write_output(&folder.join("table.csv"), &arguments.csv.dialect().write(rows))?;
    write_matches(&tournament, &matches, &folder.join("matches"))?;
    output::print(&tr!(
        "Wrote the table and the matches to {folder}. Drop a match onto the app to watch it.",
        folder = folder.display()
    ))
}

fn gather(arguments: &Arguments, options: &Options) -> Result<Tournament, CommandError> {
    let setup = Setup::new(&options.workspace(), None, None)?;
    let folder = files::open_folder(&arguments.folder)?;
    let FoundWork { mut entrants, unmarked, .. } = setup.find(&[folder]);
    for file in unmarked.iter().filter(|file| file.cause != UnmarkedCause::NoWork) {
        output::warn(&tr!("Left out: {file}. {reason}", file = file.place, reason = file.reason));
    }
    let mode = tournament::shipped_mode()
        .ok_or_else(|| CommandError::Input(tr!("No shipped mode has bots.")))?;
    crate::mode::translations(&options.workspace(), &mode.name).activate();
    if arguments.with_shipped_bots {
        entrants.extend(tournament::bots_of(&mode));
    }
    let count = entrants.len();
    if count < 2 {
        return Err(CommandError::Input(tr!(
            "A tournament needs two bots, and {folder} has {count}. A bot is a .rhai file with a function choose(game, facts); students keep theirs in their workspace's bots folder.",
            folder = arguments.folder.display(),
            count
        )));
    }
    if count.saturating_mul(count - 1).saturating_mul(arguments.rounds.into()) > MAX_MATCHES {
        return Err(CommandError::Input(tr!(
            "That would be more than {most} matches. Play fewer rounds, or split the bots into groups.",
            most = MAX_MATCHES
        )));
    }
    Ok(Tournament::new(mode, entrants))
}

/// The standings as rows of text, below a header.
fn rows(tournament: &Tournament, table: &[Standing]) -> Vec<Vec<String>> {
    let row = |row: &Standing| {
        let mut fields = [row.rank, row.points, row.wins, row.draws, row.losses]
            .map(|it| it.to_string())
            .to_vec();
        fields.insert(1, tournament.entrants()[row.entrant].name.clone());
        fields
    };
    std::iter::once(Standing::headings().to_vec()).chain(table.iter().map(row)).collect()
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let field = |(column, text): (usize, &String)| match column {
        1 => format!("{text:<0$}", width(column)),
        _ => format!("{text:>0$}", width(column)),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(field).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn write_matches(
    tournament: &Tournament,
    matches: &[Match],
    folder: &Path,
) -> Result<(), CommandError> {
    let plain = |player: usize| -> String {
        let letters = tournament.entrants()[player].name.chars().take(24);
        letters.map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect()
    };
    (1..).zip(matches).try_for_each(|(number, played): (usize, _)| {
        let [first, second] = played.pairing.players.map(plain);
        let file = folder.join(format!("{number:04}_{first}_{second}.json"));
        files::write(&file, tournament.recording(played).to_json().as_bytes())
    })
}
