//! The bar on top of every page, with the name of who is working and its menu.

use egui::{Button, FontId, Frame, Label, Margin, Panel, Popup, RichText, Sense, Ui, Vec2};

use super::shell::AppRequest;
use super::theme::{self, is_narrow, palette};
use super::widgets::{self, Icon, name_job, name_or_none};
use super::{Route, Shell, logo, membership};
use crate::tr;
use crate::workspace::people::MachineUsers;

/// The bar on top of every page: the way home, a title, the page's own buttons from right to
/// left, the person's name and the settings. With an empty title it is the home screen's.
pub fn top_bar(
    ui: &mut Ui,
    shell: &mut Shell,
    title: &str,
    buttons: impl FnOnce(&mut Ui, &mut Shell),
) {
    let frame = Frame::new().fill(palette(ui).surface).inner_margin(Margin::symmetric(8, 6));
    let left = |ui: &mut Ui| {
        if title.is_empty() {
            ui.add_space(8.0);
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
            logo::paint(ui.painter(), rect);
            ui.label(RichText::new("lifelab").font(theme::bold(19.0)));
            return false;
        }
        let home = widgets::icon_button(ui, Icon::Home, tr!("Home"));
        ui.add(Label::new(RichText::new(title).font(theme::bold(16.0))).truncate());
        home
    };
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if has_room_for_settings(ui, shell)
            && widgets::icon_button(ui, Icon::Settings, tr!("Settings"))
        {
            shell.request(AppRequest::Settings);
        }
        if !shell.is_greeting {
            name_button(ui, shell);
            membership::buttons(ui, shell);
        }
        buttons(ui, shell);
    };
    let bar = |ui: &mut Ui| egui::Sides::new().shrink_left().truncate().show(ui, left, right);
    let (goes_home, ()) = Panel::top("top bar").frame(frame).show(ui, bar).inner;
    if goes_home {
        shell.go(Route::Home);
    }
}

/// On a phone, the class's status takes that button's place.
fn has_room_for_settings(ui: &Ui, shell: &Shell) -> bool {
    shell.syncer.is_none() || !is_narrow(ui.ctx())
}

fn name_button(ui: &mut Ui, shell: &mut Shell) {
    let name = name_or_none(&shell.settings().name);
    let colours = palette(ui);
    let button = Button::new(name_job(&name, FontId::proportional(14.0), colours.text))
        .truncate()
        .corner_radius(15);
    let button = button.fill(colours.surface.lerp_to_gamma(colours.accent, 0.22));
    let widest = if is_narrow(ui.ctx()) { 96.0 } else { 170.0 };
    let size = egui::vec2(widest, ui.spacing().interact_size.y);
    let button = ui.allocate_ui(size, |ui| ui.add(button)).inner;
    let about = tr!("Working as {name}", name);
    Popup::menu(&button.accessible_name(&about).on_hover_text(about)).show(|ui| entries(ui, shell));
}

fn entries(ui: &mut Ui, shell: &mut Shell) {
    let requests = [
        (tr!("Someone else"), AppRequest::SomeoneElse),
        (tr!("Hand in, or take my work along"), AppRequest::HandIn),
        (tr!("Leave this computer"), AppRequest::Leave),
        (tr!("Change my name"), AppRequest::Rename),
    ];
    for (text, request) in requests {
        if widgets::menu_item(ui, text) {
            shell.request(request);
        }
    }
    if widgets::menu_item(ui, tr!("Other versions of my work")) {
        shell.go(Route::Versions);
    }
    if widgets::menu_item(ui, tr!("Feedback from my teacher")) {
        shell.go(Route::Feedback);
    }
    if shell.syncer.is_none() && shell.can_join() && widgets::menu_item(ui, tr!("Join a class")) {
        shell.go(Route::join());
    }
    if !has_room_for_settings(ui, shell) && widgets::menu_item(ui, tr!("Settings")) {
        shell.request(AppRequest::Settings);
    }
    ui.separator();
    let place = shell.workspace.place();
    let mut is_own = MachineUsers::load(&shell.workspace).owner.as_deref() == Some(place);
    if ui.checkbox(&mut is_own, tr!("This computer is my own")).changed() {
        // A failure shows as the workspace's save problem.
        MachineUsers::update(&shell.workspace, |habits| {
            habits.owner = is_own.then(|| place.to_owned())
        })
        .ok();
    }
}
