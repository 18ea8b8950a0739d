//! Which page a route or a file opens.

mod cards;
pub(super) mod class;
mod error;
mod feedback;
mod gallery;
mod home;
mod import;
mod join;
mod life;
mod marking;
mod matches;
mod play;
pub(super) mod teacher;
mod versions;
mod workbench;

use super::{Page, PickedFile, Route, Shell};
use crate::classroom::{ClassSettings, HandIn, lessons};
use crate::mode::{self, Mode, Recording};
use crate::sandbox::Rulebook;
use crate::tr;
use crate::workspace::Workspace;
use error::OpenError;
use feedback::FeedbackPage;
use gallery::GalleryPage;
use home::Home;
use import::Import;
use join::Join;
use life::LifePage;
use matches::{LobbyPage, MatchPage};
use play::Play;
use teacher::Teacher;
use versions::Versions;
use workbench::Workbench;

pub fn open(route: &Route, shell: &mut Shell) -> Box<dyn Page> {
    activate_translations(route, &shell.workspace);
    page(route, shell).unwrap_or_else(|error| Box::new(error))
}

/// Makes the texts of the route's mode or lesson those that scripts' texts are translated by.
pub fn activate_translations(route: &Route, workspace: &Workspace) {
    let translations = match route {
        Route::Lesson { name, .. } => lessons::load(workspace, name).ok().map(|it| it.translations),
        Route::Pattern(_) => Some(mode::translations(workspace, Rulebook::USUAL_MODE)),
        _ => mode_of(route).map(|name| mode::translations(workspace, &name)),
    };
    translations.unwrap_or_default().activate();
}

/// The name of the mode that a route plays.
fn mode_of(route: &Route) -> Option<String> {
    match route {
        Route::Mode(name) | Route::Scripts(name) => Some(name.clone()),
        Route::Code(code) => Some(mode::code::decode(code).ok()?.0),
        Route::Saved(path) => path.split('/').nth(1).map(str::to_owned),
        Route::Watch(file) => Some(Recording::read(&file.bytes).ok()?.mode),
        _ => None,
    }
}

/// The title of the mode that a route plays.
pub fn mode_title(route: &Route, workspace: &Workspace) -> Option<String> {
    let name = match route {
        Route::Lobby(_) | Route::Match(_) => return Some(tr!("Play across the class")),
        Route::Gallery(_) => return Some(tr!("Gallery")),
        Route::Pattern(_) => Rulebook::USUAL_MODE.to_owned(),
        _ => mode_of(route)?,
    };
    Some(Mode::load(workspace, &name).map_or(name, |mode| mode.manifest.title))
}

/// A link or a command does not get round the class settings.
pub fn is_hidden(route: &Route, workspace: &Workspace) -> bool {
    let Some(name) = mode_of(route) else { return false };
    let class = ClassSettings::for_student(workspace);
    Mode::load(workspace, &name).is_ok_and(|mode| class.hides_mode(&name, &mode.manifest))
}

fn page(route: &Route, shell: &mut Shell) -> Result<Box<dyn Page>, OpenError> {
    Ok(match route {
        _ if is_hidden(route, &shell.workspace) => return Err(OpenError::HiddenMode),
        Route::Home => Box::new(Home::new(shell)),
        Route::Lesson { name, step } => Box::new(Workbench::open(name, step.as_deref(), shell)?),
        Route::Import(file) => Box::new(Import::open(file, shell)?),
        Route::Mode(name) | Route::Scripts(name) if LifePage::is_for(name, shell) => {
            Box::new(LifePage::new(name, None, shell))
        }
        Route::Pattern(file) => Box::new(LifePage::new(Rulebook::USUAL_MODE, Some(file), shell)),
        Route::Mode(name) => Box::new(Play::new(name, shell)),
        Route::Scripts(name) => {
            let mut play = Play::new(name, shell);
            play.show_scripts(shell);
            Box::new(play)
        }
        Route::Code(code) => Box::new(Play::of_code(code, shell)?),
        Route::Saved(path) => Box::new(Play::resume(path, shell)?),
        Route::Watch(file) => Box::new(Play::watch(file, shell)?),
        Route::Lobby(mode) => Box::new(LobbyPage::new(mode.as_deref(), shell)),
        Route::Match(id) => Box::new(MatchPage::new(*id)),
        Route::Join(invitation) => Box::new(Join::new(invitation, shell)),
        Route::Versions => Box::new(Versions::new(shell)),
        Route::Feedback => Box::new(FeedbackPage::default()),
        Route::Gallery(exhibit) => Box::new(GalleryPage::new(*exhibit)),
        Route::Teacher => Box::new(Teacher::new(shell)),
        Route::Teach(key) => class::open(key.as_deref(), shell),
        Route::Student(id) => class::open_student(*id, shell),
        Route::StartClass => class::start(shell),
    })
}

/// Opens a file that the page on the screen did not take.
pub fn open_file(file: PickedFile, shell: &mut Shell) {
    shell.go(match file.extension().as_str() {
        _ if is_hand_in(&file) => Route::Import(file),
        "json" => Route::Watch(file),
        _ => Route::Pattern(file),
    });
}

pub fn is_hand_in(file: &PickedFile) -> bool {
    file.extension() == HandIn::EXTENSION || HandIn::recognises(&file.bytes)
}
