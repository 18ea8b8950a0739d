//! Which page a route or a file opens.

mod home;
mod import;
mod life;
pub(super) mod play;
pub(super) mod teacher;
mod versions;
mod workbench;
use egui::Ui;

use super::widgets::{self, Tone};
use super::{Page, PickedFile, Route, Shell, top_bar};
use crate::classroom::{ClassSettings, HandIn, lessons};
use crate::mode::{self, Mode, Recording};
use crate::sandbox::Rulebook;
use crate::tr;
use crate::workspace::Workspace;
use home::Home;
use import::Import;
use life::LifePage;
use play::Play;
use teacher::Teacher;
use versions::Versions;
use workbench::Workbench;

pub fn open(route: &Route, shell: &mut Shell) -> Box<dyn Page> {
    activate_translations(route, &shell.workspace);
    let page = refuse_hidden(route, &shell.workspace).and_then(|()| page(route, shell));
    page.unwrap_or_else(|reason| Box::new(Refusal(reason)))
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

/// A link or a command does not get round the class settings.
fn refuse_hidden(route: &Route, workspace: &Workspace) -> Result<(), String> {
    let Some(name) = mode_of(route) else { return Ok(()) };
    let class = ClassSettings::for_student(workspace);
    match Mode::load(workspace, &name) {
        Ok(mode) if class.hides_mode(&name, &mode.manifest) => {
            Err(tr!("Your teacher has put the games away for now."))
        }
        _ => Ok(()),
    }
}

fn page(route: &Route, shell: &mut Shell) -> Result<Box<dyn Page>, String> {
    Ok(match route {
        Route::Home => Box::new(Home::new(shell)),
        Route::Lesson { name, step } => {
            Box::new(Workbench::open(name, step.as_deref(), shell).map_err(|it| it.to_string())?)
        }
        Route::Import(file) => Box::new(Import::open(file, shell).map_err(|it| it.to_string())?),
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
        Route::Versions => Box::new(Versions::new(shell)),
        Route::Teacher => Box::new(Teacher::new(shell)),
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

/// Stands in for a page that cannot open, and says why.
pub struct Refusal(pub String);

impl Page for Refusal {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("This cannot be opened"), |_| {});
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(720.0));
            widgets::banner(ui, Tone::Bad, &self.0, |_| {});
            if widgets::primary(ui, tr!("Back to the home screen")).clicked() {
                shell.go(Route::Home);
            }
        });
    }
}
