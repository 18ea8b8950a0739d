//! Why a check failed: what was set up, what was expected and what happened.

use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, Ui, vec2};

use crate::game::Game;
use crate::lesson::{self, CheckResult, Failure, Role};
use crate::mode::Manifest;
use crate::tr;
use crate::ui::board::{Looks, Picture};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, IconButton, place_link, section};

const PICTURE_HEIGHT: f32 = 120.0;
/// The room for a single picture, which stands beside the words.
const BESIDE_PICTURE: f32 = 195.0;
/// The last of what a check printed.
const PRINTED_LINES: usize = 12;

pub enum Wish {
    Open(Box<Game>),
    StepThrough,
    GoTo(String, usize, usize),
}

pub fn show(ui: &mut Ui, check: &CheckResult, manifest: &Manifest) -> Option<Wish> {
    let failure = check.failure.as_ref()?;
    let frame = Frame::NONE.fill(ui.visuals().faint_bg_color).corner_radius(8);
    let card = frame.inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        explain(ui, failure, manifest);
        printed(ui, check);
        ui.horizontal_wrapped(|ui| buttons(ui, check, failure)).inner
    });
    card.inner
}

/// The failure in words and boards.
pub fn explain(ui: &mut Ui, failure: &Failure, manifest: &Manifest) {
    match failure.pictures.as_slice() {
        [only] if ui.available_width() > BESIDE_PICTURE * 2.0 => {
            ui.horizontal_top(|ui| {
                let room = vec2(ui.available_width() - BESIDE_PICTURE, 0.0);
                ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                    ui.take_available_width();
                    sentences(ui, failure);
                });
                picture(ui, failure, only, manifest);
            });
        }
        [] => sentences(ui, failure),
        all => {
            sentences(ui, failure);
            ui.columns(all.len(), |columns| {
                columns.iter_mut().zip(all).for_each(|(ui, it)| picture(ui, failure, it, manifest));
            });
        }
    }
    values(ui, failure, |role, value| has_picture(failure, role) && !is_short(value));
    if let Some(hint) = &failure.hint {
        ui.add(Prose::new(&tr!("Hint: {hint}", hint = hint)).colour(palette(ui).warning));
    }
}

fn sentences(ui: &mut Ui, failure: &Failure) {
    for given in &failure.given {
        ui.add(Prose::new(&tr!("Set up: {given}", given = given)).colour(palette(ui).weak));
    }
    ui.add(Prose::new(&failure.message));
    values(ui, failure, |role, _| !has_picture(failure, role));
}

fn has_picture(failure: &Failure, role: Role) -> bool {
    failure.pictures.iter().any(|picture| picture.role == role)
}

fn values(ui: &mut Ui, failure: &Failure, is_wanted: impl Fn(Role, &str) -> bool) {
    for role in [Role::Expected, Role::Actual] {
        if let Some(value) = value(failure, role).filter(|value| is_wanted(role, value)) {
            let label = caption(ui, role, Some(value));
            // Where a picture says the same, the rest of the line is for the pointer.
            ui.add(if has_picture(failure, role) { label.truncate() } else { label });
        }
    }
}

fn value(failure: &Failure, role: Role) -> Option<&str> {
    match role {
        Role::Given => None,
        Role::Expected => failure.expected.as_deref(),
        Role::Actual => failure.actual.as_deref(),
    }
}

/// Whether it fits above its picture.
fn is_short(value: &str) -> bool {
    value.chars().count() <= 18
}

fn caption(ui: &Ui, role: Role, value: Option<&str>) -> Label {
    let text = value.map_or_else(|| role.label(), |value| format!("{}: {value}", role.label()));
    Label::new(RichText::new(text).monospace().color(colour_of(ui, role))).wrap()
}

fn colour_of(ui: &Ui, role: Role) -> Color32 {
    match role {
        Role::Given => palette(ui).info,
        Role::Expected => palette(ui).good,
        Role::Actual => palette(ui).bad,
    }
}

fn picture(ui: &mut Ui, failure: &Failure, shown: &lesson::Picture, manifest: &Manifest) {
    let looks = Looks::of(manifest, &shown.game.board.states);
    let board = Picture::of_game(&shown.game, &looks);
    // A green frame would not show on a green cell.
    let frame = if shown.role == Role::Actual { palette(ui).bad } else { looks.contrasting() };
    let board = board.highlight(&shown.highlights, frame);
    ui.vertical(|ui| {
        let value = value(failure, shown.role).filter(|it| is_short(it));
        let label = ui.add(caption(ui, shown.role, value));
        board.show(ui, vec2(ui.available_width(), PICTURE_HEIGHT)).labelled_by(label.id);
    });
}

fn printed(ui: &mut Ui, check: &CheckResult) {
    if !check.printed.is_empty() {
        section(ui, tr!("Printed during this check"));
    }
    for line in check.printed.iter().skip(check.printed.len().saturating_sub(PRINTED_LINES)) {
        ui.add(Label::new(RichText::new(&line.text).monospace()).wrap());
    }
}

fn buttons(ui: &mut Ui, check: &CheckResult, failure: &Failure) -> Option<Wish> {
    let mut wish = None;
    let button = |ui: &mut Ui, icon, text| ui.add(IconButton::new(icon, text).with_text().framed());
    let given = failure.pictures.iter().find(|picture| picture.role == Role::Given);
    if let Some(picture) = given.or(failure.pictures.last())
        && button(ui, Icon::Play, tr!("Open in the game")).clicked()
    {
        wish = Some(Wish::Open(Box::new(picture.game.clone())));
    }
    if button(ui, Icon::Step, tr!("Step through")).clicked() {
        wish = Some(Wish::StepThrough);
    }
    let (file, line, column) = match &failure.problem {
        Some(problem) => (&problem.file, problem.line, problem.column),
        None => (&check.file, check.line, 0),
    };
    if place_link(ui, file, line) {
        wish = Some(Wish::GoTo(file.clone(), line, column));
    }
    wish
}
