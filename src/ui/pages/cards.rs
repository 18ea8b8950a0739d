//! The cards of lessons and modes.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, CornerRadius, FontId, Galley, Rect, Response, Role, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

use crate::mode::Manifest;
use crate::remote::api::gallery::{Exhibit, Maker};
use crate::tr;
use crate::ui::Route;
use crate::ui::board::{Looks, Picture, Sprites};
use crate::ui::theme::{self, CARD_ROUNDING, DARK, palette};
use crate::ui::widgets::{self, Icon, IconButton, icons};

pub struct Card {
    pub route: Route,
    pub title: String,
    pub text: String,
    /// A word in the corner of the cover.
    pub tag: Option<String>,
    /// Steps passed, and steps in all.
    pub progress: Option<(usize, usize)>,
    /// For the cover.
    pub manifest: Manifest,
}

/// Between two cards.
pub const GAP: f32 = 16.0;
const PADDING: f32 = 14.0;
/// A card that is wider than high by this much has its cover at the side.
const WIDE: f32 = 2.2;

impl Card {
    pub fn of_exhibit(exhibit: &Exhibit) -> Self {
        let maker = match &exhibit.maker {
            Maker::Teacher => tr!("By the teacher."),
            Maker::Student(name) if exhibit.is_named => tr!("By {name}.", name),
            Maker::Student(_) | Maker::Unnamed => tr!("By somebody in the class."),
        };
        let Manifest { title, description, .. } = &exhibit.manifest;
        let own = exhibit.own_path.is_some().then(|| tr!("Yours"));
        Self {
            route: Route::Gallery(Some(exhibit.id)),
            title: if exhibit.is_bot { tr!("Bot: {title}", title) } else { title.clone() },
            text: format!("{maker} {description}"),
            tag: own,
            progress: None,
            manifest: exhibit.manifest.clone(),
        }
    }

    /// It lies on the cover of the card at `place`, where it hides no words.
    pub fn more_button(&self, ui: &mut Ui, place: Rect, id: impl egui::AsIdSalt) -> Response {
        let size = Vec2::splat(ui.spacing().interact_size.y);
        let is_wide = place.width() > WIDE * place.height();
        let side = if is_wide { Align2::LEFT_BOTTOM } else { Align2::RIGHT_TOP };
        let corner = side.align_size_within_rect(size, place.shrink(6.0));
        let button =
            IconButton::new(Icon::More, tr!("More for {name}", name = self.title)).framed();
        ui.new_child(UiBuilder::new().id_salt(id).max_rect(corner)).add(button)
    }

    /// Gives whether it was clicked.
    pub fn ui(&self, ui: &mut Ui, size: Vec2) -> bool {
        let name = match self.progress {
            Some(_) => tr!("Lesson: {title}", title = self.title),
            None => self.title.clone(),
        };
        let response = surface(ui, size, &name);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(&*self.text));
        let rect = response.rect;
        if let Some(tag) = self.tag.as_ref().filter(|_| self.progress.is_some()) {
            let label = ui.interact(rect, response.id.with("tag"), Sense::empty());
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, tag));
        }
        let (cover, rest, corners) = if size.x > WIDE * size.y {
            let (cover, rest) =
                rect.split_left_right_at_fraction(if size.x > 500.0 { 0.4 } else { 0.34 });
            (cover, rest, CornerRadius { ne: 0, se: 0, ..CornerRadius::same(CARD_ROUNDING) })
        } else {
            let (cover, rest) = rect.split_top_bottom_at_y(rect.top() + (size.y * 0.48).min(124.0));
            (cover, rest, CornerRadius { sw: 0, se: 0, ..CornerRadius::same(CARD_ROUNDING) })
        };
        self.paint_cover(ui, cover, corners, response.hovered());
        self.words(ui, rest.shrink(if size.x > 500.0 { 22.0 } else { PADDING }));
        border(ui, &response);
        response.clicked()
    }

    fn paint_cover(&self, ui: &Ui, rect: Rect, corners: CornerRadius, is_lit: bool) {
        let looks = Looks::of_cover(&self.manifest);
        let picture = match self.manifest.cover.is_empty() {
            true => Picture::of_states(&[vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]], &looks),
            false => Picture::of_rows(&self.manifest.cover, &looks),
        };
        let tint = picture.main_colour().unwrap_or(DARK.accent);
        ui.painter().rect_filled(rect, corners, looks.background.lerp_to_gamma(tint, 0.04));
        let painter = ui.painter_at(rect);
        let mut light = Sprites::new(ui.ctx());
        let glow = tint.gamma_multiply(if is_lit { 0.3 } else { 0.17 });
        light.halo(rect.expand2(vec2(0.0, rect.height() * 0.4)), glow);
        light.paint(&painter);
        picture.paint(&painter, rect.shrink(PADDING));
        if let Some(tag) = &self.tag {
            let words = painter.layout_no_wrap(tag.clone(), theme::bold(11.0), DARK.on_accent);
            let pill =
                Rect::from_min_size(rect.min + vec2(9.0, 9.0), words.size() + vec2(14.0, 6.0));
            painter.rect_filled(pill, 10, DARK.accent);
            painter.galley(pill.center() - words.size() / 2.0, words, Color32::PLACEHOLDER);
        }
    }

    fn words(&self, ui: &mut Ui, mut room: Rect) {
        let (palette, is_large) = (palette(ui), room.width() > 340.0 && self.progress.is_some());
        if let Some(progress) = self.progress {
            room.max.y = progress_row(ui, room, progress) - 6.0;
        }
        let font = theme::bold(if is_large { 24.0 } else { 17.0 });
        let title = cut(ui, &self.title, font, vec2(room.width(), 0.0));
        let below = room.with_min_y(room.top() + title.size().y + 4.0);
        let font = FontId::proportional(if is_large { 14.5 } else { 13.0 });
        ui.painter().galley(room.min, title, palette.text);
        ui.painter().galley(below.min, cut(ui, &self.text, font, below.size()), palette.weak);
    }
}

/// The card that makes a new mode. Gives whether it was clicked.
pub fn new_mode(ui: &mut Ui, size: Vec2) -> bool {
    let (title, palette) = (tr!("New mode"), palette(ui));
    let response = surface(ui, size, &title);
    let room = response.rect.shrink(PADDING);
    let title = cut(ui, &title, theme::bold(17.0), vec2(room.width(), 0.0));
    let text = tr!("Start from a small game, and make it your own.");
    let mut job = LayoutJob::simple(text, FontId::proportional(13.0), palette.weak, room.width());
    job.halign = egui::Align::Center;
    let text = ui.painter().layout_job(job);
    let top = room.center().y - (48.0 + title.size().y + 4.0 + text.size().y) / 2.0;
    let plus = Rect::from_center_size(pos2(room.center().x, top + 20.0), Vec2::splat(18.0));
    ui.painter().circle_filled(plus.center(), 20.0, palette.accent.gamma_multiply(0.18));
    icons::paint(ui.painter(), plus, Icon::Plus, palette.accent);
    ui.painter().galley(pos2(room.center().x, top + 52.0 + title.size().y), text, palette.weak);
    let corner = pos2(room.center().x - title.size().x / 2.0, top + 48.0);
    ui.painter().galley(corner, title, palette.text);
    border(ui, &response);
    response.clicked()
}

fn surface(ui: &mut Ui, size: Vec2, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.hovered() {
        ui.painter().add(ui.visuals().popup_shadow.as_shape(rect, CARD_ROUNDING));
    }
    ui.painter().rect_filled(rect, CARD_ROUNDING, palette(ui).surface);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn border(ui: &Ui, response: &Response) {
    let palette = palette(ui);
    let stroke = if response.hovered() {
        Stroke::new(2.0, palette.accent)
    } else {
        Stroke::new(1.0, palette.line)
    };
    ui.painter().rect_stroke(response.rect, CARD_ROUNDING, stroke, StrokeKind::Inside);
    widgets::focus_ring(ui.painter(), response, CARD_ROUNDING, palette.text);
}

/// As much of a text as fits, and at least one line.
fn cut(ui: &Ui, text: &str, font: FontId, room: Vec2) -> Arc<Galley> {
    let line = (font.size * 1.35).round();
    let format = egui::TextFormat {
        line_height: Some(line),
        ..egui::TextFormat::simple(font, Color32::PLACEHOLDER)
    };
    let mut job = LayoutJob::single_section(text.to_owned(), format);
    job.wrap.max_width = room.x.max(20.0);
    job.wrap.max_rows = (((room.y + 3.0) / line) as usize).max(1);
    ui.painter().layout_job(job)
}

/// Fills the bottom of `room`, and gives where it begins.
fn progress_row(ui: &mut Ui, room: Rect, (passed, all): (usize, usize)) -> f32 {
    let palette = palette(ui);
    let invitation = if passed == 0 { tr!("Start") } else { tr!("Go on") };
    let words = ui.painter().layout_no_wrap(invitation, theme::bold(14.0), palette.on_accent);
    let button = Align2::RIGHT_BOTTOM.anchor_size(room.max, vec2(words.size().x + 40.0, 36.0));
    ui.painter().rect_filled(button, theme::ROUNDING, palette.accent);
    ui.painter().galley(button.center() - words.size() / 2.0, words, palette.on_accent);
    let left = room.with_min_y(button.top()).with_max_x(button.left() - 16.0);
    let text = tr!("{passed} of {all} step passed" | "{passed} of {all} steps passed", all, passed);
    let label = ui.interact(left, ui.auto_id_with("progress"), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    let fitted = |text: &str| cut(ui, text, theme::bold(12.5), vec2(left.width(), 0.0));
    let mut words = fitted(&text);
    if words.elided {
        words = fitted(&format!("{passed} / {all}"));
    }
    ui.painter().galley(left.min + vec2(0.0, 2.0), words, palette.weak);
    let bar = left.with_min_y(left.bottom() - 11.0).with_max_y(left.bottom() - 3.0);
    widgets::paint_progress(ui, bar, passed as f32 / all.max(1) as f32, palette.good);
    button.top()
}

/// As many cards of modes side by side as there is room for.
pub fn mode_grid(ui: &mut Ui, count: usize, card: impl FnMut(&mut Ui, usize, Vec2)) {
    let room = ui.available_width();
    let columns = if room < 460.0 { 1 } else { ((room + GAP) / (190.0 + GAP)) as usize };
    let height = if columns == 1 { 124.0_f32.min(room / 2.3) } else { 246.0 };
    grid(ui, count, columns, height, card);
}

pub fn grid(
    ui: &mut Ui,
    count: usize,
    columns: usize,
    height: f32,
    mut card: impl FnMut(&mut Ui, usize, Vec2),
) {
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, if columns == 1 { 10.0 } else { GAP });
        for first in (0..count).step_by(columns) {
            let row = first..count.min(first + columns);
            ui.horizontal_top(|ui| row.for_each(|index| card(ui, index, vec2(width, height))));
        }
    });
}
