//! The name in the top bar, and its menu.

use egui::{Button, FontId, Popup, Ui};

use super::NameField;
use crate::classroom::people;
use crate::tr;
use crate::ui::shell::Wish;
use crate::ui::theme::{is_narrow, palette};
use crate::ui::widgets::{modal, name_job, primary};
use crate::ui::{Route, Shell};
use crate::workspace::people::{Habits, one_line};

pub fn label(name: &str) -> String {
    if name.is_empty() { tr!("No name") } else { one_line(name) }
}

pub fn name_button(ui: &mut Ui, shell: &mut Shell) {
    let name = label(&shell.settings().name);
    let colours = palette(ui);
    let button = Button::new(name_job(&name, FontId::proportional(14.0), colours.text))
        .truncate()
        .corner_radius(15);
    let button = button.fill(colours.surface.lerp_to_gamma(colours.accent, 0.22));
    let widest = if is_narrow(ui.ctx()) { 96.0 } else { 170.0 };
    let size = egui::vec2(widest, ui.spacing().interact_size.y);
    let button = ui.allocate_ui(size, |ui| ui.add(button)).inner;
    let about = tr!("Working as {name}", name = name);
    Popup::menu(&button.accessible_name(&about).on_hover_text(about)).show(|ui| entries(ui, shell));
}

fn entries(ui: &mut Ui, shell: &mut Shell) {
    let wishes = [
        (tr!("Someone else"), Wish::SomeoneElse),
        (tr!("Hand in, or take my work along"), Wish::HandIn),
        (tr!("Leave this computer"), Wish::Leave),
        (tr!("Change my name"), Wish::Rename),
    ];
    for (text, wish) in wishes {
        if ui.button(text).clicked() {
            shell.wish(wish);
            ui.close();
        }
    }
    if ui.button(tr!("Other versions of my work")).clicked() {
        shell.go(Route::Versions);
        ui.close();
    }
    ui.separator();
    let place = shell.workspace.place();
    let mut is_own = Habits::load(&shell.workspace).owner.as_deref() == Some(place);
    if ui.checkbox(&mut is_own, tr!("This computer is my own")).changed() {
        // A failure shows as the workspace's save problem.
        Habits::update(&shell.workspace, |habits| habits.owner = is_own.then(|| place.to_owned()))
            .ok();
    }
}

pub struct RenameDialog(NameField);

impl RenameDialog {
    pub fn new(shell: &Shell) -> Self {
        Self(NameField { text: shell.settings().name.clone(), ..NameField::default() })
    }

    pub fn stays_open(&mut self, shell: &mut Shell) -> bool {
        let ((renames, is_other), closed) = modal(shell.context(), &tr!("Change my name"), |ui| {
            ui.label(tr!(
                "The work that is open gets the new name. Use the same name on all your computers."
            ));
            let entered = self.0.ui(ui);
            let buttons = |ui: &mut Ui| {
                let renames = primary(ui, tr!("Change it")).clicked() || entered;
                (renames, ui.button(tr!("This is not my work")).clicked())
            };
            ui.horizontal_wrapped(buttons).inner
        });
        if is_other {
            shell.wish(Wish::SomeoneElse);
        }
        if renames {
            self.0.refusal =
                people::rename(&shell.workspace, &self.0.text).err().map(|it| it.to_string());
            shell.reload_settings();
        }
        !(closed || is_other || renames && self.0.refusal.is_none())
    }
}
