//! `lifelab` and `lifelab play`: the commands that open the window.

use super::{Failure, Options};
use crate::ui::{self, Route, Start};
use crate::{mode, tr};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped mode such as "life" or "defense", or one in the workspace's "modes" folder
    mode: String,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let workspace = options.workspace();
    if mode::files(&workspace, &arguments.mode).is_empty() {
        return Err(Failure::Input(tr!(
            "There is no mode \"{name}\". These exist: {names}.",
            name = arguments.mode,
            names = mode::names(&workspace).join(", ")
        )));
    }
    open(options, Route::Mode(arguments.mode.clone()))
}

pub(super) fn open_app(options: &Options) -> Result<(), Failure> {
    open(options, Route::Home)
}

fn open(options: &Options, route: Route) -> Result<(), Failure> {
    let only_this = route != Route::Home;
    let start = Start { route, only_this, language: options.language.clone(), ..Start::default() };
    ui::run_window(options.workspace(), start).map_err(|error| {
        error.show_in_dialog();
        Failure::Input(error.to_string())
    })
}
