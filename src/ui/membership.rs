//! What a student in a class sees on every page: whether their work is on the server, their
//! hand, and the teacher's pause.

use egui::{Button, Label, Popup, RichText, Ui, Widget, vec2};

use super::theme::{bold, is_narrow};
use super::widgets::{self, Icon, IconButton};
use super::{Route, Shell};
use crate::classroom::{Membership, what_the_teacher_sees};
use crate::remote::{SyncState, Syncer};
use crate::{tr, tr_later};

/// From this width of the window on, the status has room for words beside a lesson's steps.
const WIDTH_FOR_WORDS: f32 = 1_500.0;

/// The same for bad news, which may take the steps' room.
const WIDTH_FOR_BAD_NEWS: f32 = 1_100.0;

/// It is the same for each status, so that no button beside it moves while the student types.
const STATUS_WIDTH: f32 = 156.0;

/// It shows only where joining is possible.
pub fn join_button(ui: &mut Ui, shell: &mut Shell, style: fn(IconButton) -> IconButton) {
    let button = IconButton::new(Icon::Class, tr!("Join a class")).with_text();
    if shell.can_join() && style(button).clicked(ui) {
        shell.go(Route::join());
    }
}

/// For the top bar, from right to left.
pub fn buttons(ui: &mut Ui, shell: &mut Shell) {
    let Some(state) = shell.syncer.as_ref().map(Syncer::state) else { return };
    let (icon, label) = match state {
        SyncState::Saved => (Icon::CloudTick, tr!("On the server")),
        SyncState::Syncing => (Icon::CloudUp, tr!("Sending…")),
        SyncState::Offline(_) => (Icon::CloudOff, tr!("No connection")),
        _ => (Icon::Warning, tr!("Not sent")),
    };
    let button = IconButton::new(icon, label);
    let is_well = matches!(state, SyncState::Saved | SyncState::Syncing);
    let needed = if is_well { WIDTH_FOR_WORDS } else { WIDTH_FOR_BAD_NEWS };
    let status = match ui.ctx().content_rect().width() >= needed {
        true => ui.add_sized(vec2(STATUS_WIDTH, ui.spacing().interact_size.y), button.with_text()),
        false => ui.add(button),
    };
    Popup::menu(&status).show(|ui| menu(ui, &state, shell));
    if !is_narrow(ui.ctx()) {
        hand(ui, shell, |label, is_raised| IconButton::new(Icon::Hand, label).selected(is_raised));
    }
}

fn menu(ui: &mut Ui, state: &SyncState, shell: &mut Shell) {
    let Some(syncer) = &shell.syncer else { return };
    ui.set_max_width(300.0);
    let class = shell.class_news().map_or(&syncer.membership().class, |news| &news.class);
    ui.label(widgets::strong(tr!("Class {class}", class)));
    ui.add(Label::new(state.explanation()).wrap());
    ui.separator();
    if is_narrow(ui.ctx()) {
        hand(ui, shell, |label, _| Button::new(label));
    }
    if widgets::menu_item(ui, tr!("What my teacher sees")) {
        shell.open_dialog(tr_later!("What my teacher sees"), |ui, _| {
            ui.label(what_the_teacher_sees());
        });
    }
    if widgets::menu_item(ui, tr!("Another address or card")) {
        shell.go(Route::join());
    }
    if widgets::menu_item(ui, tr!("Leave the class")) {
        open_leaving_dialog(shell);
    }
}

fn hand<W: Widget>(ui: &mut Ui, shell: &mut Shell, button: impl FnOnce(String, bool) -> W) {
    let Some(syncer) = &mut shell.syncer else { return };
    let is_raised = syncer.is_connected() && syncer.news().is_some_and(|news| news.is_hand_raised);
    let label = if is_raised { tr!("Lower my hand") } else { tr!("Raise my hand") };
    if ui.add_enabled(syncer.is_connected(), button(label, is_raised)).clicked() {
        syncer.raise_hand(!is_raised);
    }
}

fn open_leaving_dialog(shell: &mut Shell) {
    shell.open_dialog(tr_later!("Leave the class"), |ui, shell| {
        ui.label(tr!("Your work stays on this computer, and is not sent any more. What the server has stays there, until your teacher removes it. To come back, you need your card or your teacher."));
        if widgets::primary(ui, tr!("Leave it")) {
            if shell.report(Membership::end(&shell.workspace)).is_some() {
                (shell.syncer, shell.knows_membership) = (None, false);
            }
            ui.close();
        }
    });
}

/// Stands in the page's place during "Eyes to the front".
pub fn pause_screen(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.36);
        let size = if is_narrow(ui.ctx()) { 34.0 } else { 56.0 };
        widgets::announce(&ui.label(RichText::new(tr!("Eyes to the front")).font(bold(size))));
        ui.weak(tr!("Your teacher has paused the screens. Your work waits for you."));
    });
}
