//! `lifelab` and `lifelab play`: the commands that open the window.

use super::{Failure, Options};
use crate::ui::{self, Route, Start};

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
