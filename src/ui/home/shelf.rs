//! What the home screen offers: every lesson and mode that is found.

use super::cards::Card;
use crate::mode::{self, Manifest, Mode};
use crate::ui::Route;
use crate::ui::play::saves::Save;
use crate::workspace::Workspace;
use crate::{language, tr};

pub struct Shelf {
    pub lessons: Vec<Card>,
    pub modes: Vec<Card>,
    /// With the title of each one's mode.
    pub saves: Vec<(Save, String)>,
    /// The language of its texts.
    pub language: String,
}

impl Shelf {
    pub fn load(workspace: &Workspace) -> Self {
        let mut modes: Vec<Card> =
            mode::names(workspace).iter().map(|name| mode_card(workspace, name)).collect();
        modes.sort_by_key(|card| card.manifest.order);
        let titled = |save: Save| {
            let card = modes.iter().find(|card| card.route == Route::Mode(save.mode.clone()));
            let title = card.map_or(&save.mode, |card| &card.title).clone();
            (save, title)
        };
        let saves = Save::all(workspace).into_iter().map(titled).collect();
        Self { lessons: Vec::new(), modes, saves, language: language::current() }
    }
}

fn mode_card(workspace: &Workspace, name: &str) -> Card {
    let route = Route::Mode(name.to_owned());
    let manifest = match Mode::load(workspace, name) {
        Ok(mode) => mode.manifest,
        Err(problem) => return Card::broken(route, name, problem.message),
    };
    let tag = if !mode::is_shipped(name) {
        Some(tr!("Yours"))
    } else {
        mode::is_changed(workspace, name).then(|| tr!("Changed"))
    };
    let (title, text) =
        (language::translate(&manifest.title), language::translate(&manifest.description));
    Card { route, title, text, tag, progress: None, manifest }
}

impl Card {
    fn broken(route: Route, name: &str, text: String) -> Self {
        let tag = Some(tr!("Needs mending"));
        Self {
            route,
            title: name.to_owned(),
            text,
            tag,
            progress: None,
            manifest: Manifest::default(),
        }
    }
}
