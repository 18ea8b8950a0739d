//! `lifelab` and `lifelab play`: the commands that open the window.

use super::{CommandError, Options, terminal};
use crate::assistant::Machine;
use crate::mode::{self, Mode};
use crate::tr;
use crate::ui::{self, Route, Start};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped mode such as "life" or "defense", or one in the workspace's "modes" folder
    mode: String,
    /// Show the board as text in place of the window, for a mode that runs by itself such as "toy"
    #[arg(long)]
    terminal: bool,
    /// Stop after this many generations (implies --terminal)
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// The seed of the game's chance [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    if mode::files(&workspace, &arguments.mode).is_empty() {
        return Err(CommandError::Input(tr!(
            "There is no mode \"{name}\". These exist: {names}.",
            name = arguments.mode,
            names = mode::names(&workspace).join(", ")
        )));
    }
    if arguments.terminal || arguments.generations.is_some() {
        mode::translations(&workspace, &arguments.mode).activate();
        let seed = arguments.seed.unwrap_or_else(mode::fresh_seed);
        let mode = Mode::load(&workspace, &arguments.mode)?;
        return terminal::run(mode, seed, arguments.generations);
    }
    open(options, Route::Mode(arguments.mode.clone()), arguments.seed)
}

pub(super) fn open(options: &Options, route: Route, seed: Option<u64>) -> Result<(), CommandError> {
    let only_this = route != Route::Home;
    let start = Start {
        route,
        only_this,
        knows_person: options.person.is_some(),
        seed,
        language: options.language.clone(),
        machine: Machine::of_user(),
        hosting: Some(crate::live::class::HostOptions::of_user()),
        ..Start::default()
    };
    ui::run_window(options.workspace(), start).map_err(|error| {
        error.show_in_dialog();
        CommandError::Input(error.to_string())
    })
}
