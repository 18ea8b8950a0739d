//! Why a check failed: what was set up, what was expected and what happened.

use egui::{Color32, Frame, Label, Margin, Response, RichText, Ui, vec2};

use crate::game::Game;
use crate::lesson::{CheckResult, Failure, Role};
use crate::mode::Manifest;
use crate::tr;
use crate::ui::board::{Looks, Picture};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, IconButton, place_link, section};

const PICTURE_HEIGHT: f32 = 126.0;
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
    for given in &failure.given {
        ui.add(Prose::new(&tr!("Set up: {given}", given = given)).colour(palette(ui).weak));
    }
    ui.add(Prose::new(&failure.message));
    for role in [Role::Expected, Role::Actual] {
        let has_picture = failure.pictures.iter().any(|picture| picture.role == role);
        if let Some(value) = value(failure, role).filter(|it| !has_picture || !is_short(it)) {
            caption(ui, role, Some(value));
        }
    }
    pictures(ui, failure, manifest);
    if let Some(hint) = &failure.hint {
        ui.add(Prose::new(&tr!("Hint: {hint}", hint = hint)).colour(palette(ui).warning));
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

fn caption(ui: &mut Ui, role: Role, value: Option<&str>) -> Response {
    let text = value.map_or_else(|| role.label(), |value| format!("{}: {value}", role.label()));
    ui.add(Label::new(RichText::new(text).monospace().color(colour_of(ui, role))).wrap())
}

fn colour_of(ui: &Ui, role: Role) -> Color32 {
    match role {
        Role::Given => palette(ui).info,
        Role::Expected => palette(ui).good,
        Role::Actual => palette(ui).bad,
    }
}

fn pictures(ui: &mut Ui, failure: &Failure, manifest: &Manifest) {
    if failure.pictures.is_empty() {
        return;
    }
    ui.columns(failure.pictures.len(), |columns| {
        for (ui, picture) in columns.iter_mut().zip(&failure.pictures) {
            let looks = Looks::of(manifest, &picture.game.board.states);
            let board = Picture::of_game(&picture.game, &looks);
            let board = board.highlight(&picture.highlights, colour_of(ui, picture.role));
            ui.vertical(|ui| {
                let value = value(failure, picture.role).filter(|it| is_short(it));
                let label = caption(ui, picture.role, value);
                board.show(ui, vec2(ui.available_width(), PICTURE_HEIGHT)).labelled_by(label.id);
            });
        }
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
