//! The panel that a script fills with figures, bars, buttons and tools.

use std::mem::discriminant;

use egui::{
    Color32, FontId, Rect, Response, RichText, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::Scene;
use super::controls::{self, Control, GAP};
use crate::base::language::translate;
use crate::game::{Game, Input, Widget};
use crate::tr;
use crate::ui::board::{Ink, Looks};
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

const ENERGY: Color32 = theme::rgb(0xffc93c);

/// Gives what the player pressed.
pub fn ui(ui: &mut Ui, scene: &Scene, takes_input: bool) -> Option<Input> {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let is_roomy = ui.available_height() > 480.0;
    let mut pressed = None;
    for group in scene.view.widgets.chunk_by(share_rows) {
        let enabled = takes_input || !matches!(group, [Widget::Button(_) | Widget::Tool(_), ..]);
        pressed = ui.add_enabled_ui(enabled, |ui| self::group(ui, group, scene)).inner.or(pressed);
        ui.add_space(if is_roomy { 6.0 } else { 0.0 });
    }
    pressed
}

fn share_rows(one: &Widget, next: &Widget) -> bool {
    let is_bar = |widget: &Widget| matches!(widget, Widget::Bar { .. } | Widget::EnergyBar);
    discriminant(one) == discriminant(next) || (is_bar(one) && is_bar(next))
}

fn group(ui: &mut Ui, group: &[Widget], scene: &Scene) -> Option<Input> {
    let controls = group.iter().filter_map(|widget| match widget {
        Widget::Button(button) => Some(Control::button(button)),
        Widget::Tool(tool) => Some(Control::tool(tool, scene.looks, &scene.game.tool)),
        _ => None,
    });
    let controls: Vec<Control> = controls.collect();
    let each = |ui: &mut Ui, widgets: &[Widget]| widgets.iter().for_each(|w| single(ui, w, scene));
    match group.first()? {
        Widget::Button(_) => return controls::rows(ui, &controls).map(Input::Action),
        Widget::Tool(_) => return controls::rows(ui, &controls).map(Input::Tool),
        Widget::Stat { .. } => columns(ui, group, 74.0, GAP, scene),
        Widget::Bar { .. } | Widget::EnergyBar => columns(ui, group, 140.0, 3.0 * GAP, scene),
        Widget::Badge { .. } => low_rows(ui, |ui| each(ui, group)),
        Widget::Heading(_) | Widget::Text(_) | Widget::Legend => each(ui, group),
    }
    None
}

fn columns(ui: &mut Ui, group: &[Widget], least: f32, gap: f32, scene: &Scene) {
    let (width, count) = controls::column_width(ui.available_width(), least, gap, group.len());
    for row in group.chunks(count) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for widget in row {
                let layout = egui::Layout::top_down(egui::Align::Min);
                ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
                    single(ui, widget, scene)
                });
            }
        });
    }
}

fn single(ui: &mut Ui, widget: &Widget, scene: &Scene) {
    match widget {
        Widget::Heading(text) => {
            ui.label(RichText::new(translate(text)).font(theme::bold(15.0)));
        }
        Widget::Text(text) => drop(ui.label(RichText::new(translate(text)).size(13.0))),
        Widget::Badge { text, colour } => {
            drop(widgets::badge(ui, translate(text), theme::colour(*colour)))
        }
        Widget::Stat { label, value } => stat(ui, translate(label), translate(value)),
        Widget::Bar { label, value, max, colour } => {
            bar(ui, translate(label), (*value, *max), theme::colour(*colour), Sense::hover());
        }
        Widget::EnergyBar => drop(energy_bar(ui, scene.game, Sense::hover())),
        Widget::Legend => legend(ui, scene.looks),
        Widget::Button(_) | Widget::Tool(_) => {}
    }
}

fn stat(ui: &mut Ui, label: String, value: String) {
    let (palette, width) = (palette(ui), ui.available_width());
    let name = tr!("{label}: {value}", label, value);
    let room = (width - 14.0).max(10.0);
    let label = ui.painter().layout(label, FontId::proportional(11.5), palette.weak, room);
    let figure = |size| ui.painter().layout(value.clone(), theme::bold(size), palette.text, room);
    let value =
        Some(figure(17.0)).filter(|words| words.rows.len() == 1).unwrap_or_else(|| figure(12.5));
    let size = vec2(width, label.size().y + value.size().y.max(21.0) + 8.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    ui.painter().rect_filled(rect, theme::ROUNDING, palette.background);
    ui.painter().galley(rect.min + vec2(8.0, 4.0 + label.size().y), value, palette.text);
    ui.painter().galley(rect.min + vec2(8.0, 5.0), label, palette.weak);
}

pub fn energy_bar(ui: &mut Ui, game: &Game, sense: Sense) -> Response {
    bar(ui, tr!("Energy"), (game.energy as f64, game.max_energy as f64), ENERGY, sense)
}

fn bar(
    ui: &mut Ui,
    label: String,
    (value, max): (f64, f64),
    colour: Color32,
    sense: Sense,
) -> Response {
    let (palette, width) = (palette(ui), ui.available_width());
    let share = (value / if max > 0.0 { max } else { 1.0 }).clamp(0.0, 1.0) as f32;
    let [value, max] = [value, max].map(|number| (number * 1000.0).round() / 1000.0);
    let name = tr!("{label}: {value} of {max}", label, value, max);
    // A script may overdraw a bar or overfill the energy, and the student should notice.
    let is_wrong = value < 0.0 || (value > max && colour == ENERGY);
    let ink = if is_wrong { palette.bad } else { palette.text };
    let figures = ui.painter().layout_no_wrap(format!("{value} / {max}"), theme::bold(12.5), ink);
    let room = (width - figures.size().x - GAP).max(20.0);
    let label = ui.painter().layout(label, FontId::proportional(12.5), palette.weak, room);
    let (rect, response) = ui.allocate_exact_size(vec2(width, label.size().y + 12.0), sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, &name));
    ui.painter().galley(pos2(rect.right() - figures.size().x, rect.top()), figures, ink);
    ui.painter().galley(rect.min, label, palette.weak);
    let seconds = if theme::reduced_motion(ui.ctx()) { 0.0 } else { 0.08 };
    let share = ui.ctx().animate_value_with_time(response.id, share, seconds);
    let shows = theme::contrast(colour, palette.line) >= 1.25;
    let colour = if shows { colour } else { colour.lerp_to_gamma(palette.text, 0.2) };
    widgets::paint_progress(ui, rect.with_min_y(rect.bottom() - 8.0), share, colour);
    widgets::focus_ring(ui.painter(), &response, 4, palette.text);
    response
}

fn legend(ui: &mut Ui, looks: &Looks) {
    let inks = looks.states.iter().skip(1);
    low_rows(ui, |ui| inks.for_each(|ink| legend_entry(ui, ink, looks)));
}

/// Rows that nobody has to hit with a finger.
fn low_rows(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal_wrapped(content);
    });
}

fn legend_entry(ui: &mut Ui, ink: &Ink, looks: &Looks) {
    let words =
        ui.painter().layout_no_wrap(ink.label(), FontId::proportional(12.5), palette(ui).text);
    let (rect, response) =
        ui.allocate_exact_size(vec2(words.size().x + 30.0, 20.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words.text()));
    let square = Rect::from_min_size(rect.min, Vec2::splat(20.0));
    looks.paint_sample(ui.painter(), ink, square, 3.0);
    let corner = pos2(square.right() + 5.0, rect.center().y - words.size().y / 2.0);
    ui.painter().galley(corner, words, Color32::PLACEHOLDER);
}
