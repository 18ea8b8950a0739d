//! The live class: starting or opening one, and the teacher's view of it.

#[cfg(not(target_arch = "wasm32"))]
mod classes;
#[cfg(not(target_arch = "wasm32"))]
mod ending;
mod entry;
mod lines;
mod marks;
mod other_device;
mod problems;
mod projector;
mod qr;
mod roster;
mod sign_in;
mod steering;
mod student;
mod tiles;
mod view;
mod waiting;

use egui::Ui;

#[cfg(not(target_arch = "wasm32"))]
pub use ending::guard_closing;

use crate::live::class::TeacherKey;
use crate::remote::api::StudentId;
use crate::tr;
use crate::ui::widgets::{Icon, IconButton};
use crate::ui::{Page, Route, Shell, theme};
use entry::Entry;
use view::ClassView;

/// The class that runs or that the teacher is signed in to, or else the ways to get one.
pub fn open(key: Option<&str>, shell: &mut Shell) -> Box<dyn Page> {
    match ClassView::of(shell).filter(|_| key.is_none()) {
        Some(view) => Box::new(view),
        None => Box::new(Entry::new(key, shell)),
    }
}

pub fn open_student(student: StudentId, shell: &mut Shell) -> Box<dyn Page> {
    match ClassView::of(shell) {
        Some(view) => Box::new(view.showing(student)),
        None => Box::new(Entry::new(None, shell)),
    }
}

/// "Start a class". It asks only where there are several.
pub fn start(shell: &mut Shell) -> Box<dyn Page> {
    #[cfg(not(target_arch = "wasm32"))]
    if !has_class(shell) {
        classes::start_only_class(shell);
    }
    match ClassView::of(shell) {
        Some(view) => Box::new(view.letting_in()),
        None => Box::new(Entry::new(None, shell)),
    }
}

fn has_class(shell: &Shell) -> bool {
    shell.is_hosting() || shell.workspace.exists(TeacherKey::FILE)
}

/// The way to the live class from other pages. It shows nothing where none can be started.
pub fn start_button(ui: &mut Ui, shell: &mut Shell, style: impl FnOnce(IconButton) -> IconButton) {
    let (label, route) = if has_class(shell) {
        (tr!("Back to the class"), Route::Teach(None))
    } else if shell.can_host() {
        (tr!("Start a class"), Route::StartClass)
    } else {
        return;
    };
    if style(IconButton::new(Icon::Screen, label).with_text()).clicked(ui) {
        shell.go(route);
    }
}

/// [`start_button`], and the way to all classes. A narrow window has room only for the latter.
pub fn teacher_buttons(ui: &mut Ui, shell: &mut Shell) {
    if theme::is_narrow(ui.ctx()) {
        if IconButton::new(Icon::Screen, tr!("Live class")).primary().clicked(ui) {
            shell.go(Route::Teach(None));
        }
        return;
    }
    start_button(ui, shell, IconButton::primary);
    let label = if shell.can_host() { tr!("My classes") } else { tr!("Open your class") };
    if !has_class(shell) && ui.button(label).clicked() {
        shell.go(Route::Teach(None));
    }
}
