//! Buttons and tabs.

use egui::{
    Color32, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, pos2, vec2,
};

use super::icons::{self, Icon};
use crate::ui::theme::{self, ROUNDING, palette};

const ICON_SIZE: f32 = 16.0;

/// A button with an icon. Its label is the tooltip and the name that screen readers say.
#[must_use]
pub struct IconButton {
    icon: Option<Icon>,
    label: String,
    shows_text: bool,
    selected: Option<bool>,
    weight: Weight,
}

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Quiet,
    Plain,
    Primary,
}

impl IconButton {
    pub fn new(icon: Icon, label: impl Into<String>) -> Self {
        Self { icon: Some(icon), shows_text: false, ..Self::text_only(label) }
    }

    fn text_only(label: impl Into<String>) -> Self {
        let label = label.into();
        Self { icon: None, label, shows_text: true, selected: None, weight: Weight::Quiet }
    }

    /// Shows the label beside the icon.
    pub fn with_text(self) -> Self {
        self.with_text_if(true)
    }

    pub fn with_text_if(self, shows_text: bool) -> Self {
        Self { shows_text, ..self }
    }

    /// Makes it a switch.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self }
    }

    /// Gives it a ground even when the pointer is elsewhere.
    pub fn framed(self) -> Self {
        Self { weight: Weight::Plain, ..self }
    }

    pub fn primary(self) -> Self {
        Self { weight: Weight::Primary, ..self }
    }

    /// Adds it, and gives whether it was clicked.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        ui.add(self).clicked()
    }
}

impl Widget for IconButton {
    fn ui(self, ui: &mut Ui) -> Response {
        let height = ui.spacing().interact_size.y;
        let icon_room = if self.icon.is_some() { ICON_SIZE + 7.0 } else { 0.0 };
        let text = self.shows_text.then(|| {
            let font = match self.weight {
                Weight::Primary => theme::bold(14.0),
                _ => egui::FontId::proportional(14.0),
            };
            let room = (ui.max_rect().width() - icon_room - 24.0).max(60.0);
            ui.painter().layout(self.label.clone(), font, Color32::PLACEHOLDER, room)
        });
        let content =
            text.as_ref().map_or(Vec2::splat(ICON_SIZE), |t| t.size() + vec2(icon_room, 0.0));
        let padding = if self.shows_text { vec2(24.0, 10.0) } else { Vec2::ZERO };
        let size = (content + padding).max(Vec2::splat(height));
        let (_, response) = ui.allocate_at_least(size, Sense::click());
        response.widget_info(|| WidgetInfo {
            selected: self.selected,
            ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), &self.label)
        });
        let ink = ground(ui, &response, self.weight, self.selected == Some(true));
        let inner = Rect::from_center_size(response.rect.center(), content);
        if let Some(icon) = self.icon {
            icons::paint(ui.painter(), inner.with_max_x(inner.left() + ICON_SIZE), icon, ink);
        }
        match text {
            Some(text) => {
                ui.painter().galley(pos2(inner.left() + icon_room, inner.top()), text, ink);
                response
            }
            None => response.on_hover_text(self.label),
        }
    }
}

/// Paints the ground of a button, and gives the colour to write on it.
pub fn ground(ui: &Ui, response: &Response, weight: Weight, selected: bool) -> Color32 {
    let palette = palette(ui);
    let is_lit = response.hovered() || response.is_pointer_button_down_on();
    let visuals = ui.style().interact(response);
    let (fill, border, ink) = match weight {
        Weight::Primary if ui.is_enabled() => {
            let fill = palette.accent.lerp_to_gamma(palette.text, if is_lit { 0.2 } else { 0.0 });
            (fill, Stroke::NONE, palette.on_accent)
        }
        _ if selected => {
            let fill = palette.surface.lerp_to_gamma(palette.accent, 0.22);
            (fill, Stroke::new(1.5, palette.accent), palette.text)
        }
        Weight::Quiet if !is_lit => (Color32::TRANSPARENT, Stroke::NONE, palette.text),
        _ => (visuals.weak_bg_fill, visuals.bg_stroke, palette.text),
    };
    ui.painter().rect(response.rect, ROUNDING, fill, border, StrokeKind::Inside);
    focus_ring(ui.painter(), response, ROUNDING, palette.text);
    if response.hovered() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    ink
}

/// Shows that a widget has the keyboard, and scrolls to it when it gets it.
pub fn focus_ring(painter: &Painter, response: &Response, rounding: u8, colour: Color32) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        painter.rect_stroke(response.rect, rounding, Stroke::new(2.0, colour), StrokeKind::Inside);
    }
}

/// The one thing to do next. Like the buttons below, it gives whether it was clicked.
pub fn primary(ui: &mut Ui, text: impl Into<String>) -> bool {
    IconButton::text_only(text).primary().clicked(ui)
}

pub fn primary_if(ui: &mut Ui, is_enabled: bool, text: impl Into<String>) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| primary(ui, text)).inner
}

/// A button without a ground of its own.
pub fn quiet(ui: &mut Ui, text: impl Into<String>) -> bool {
    IconButton::text_only(text).clicked(ui)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, label: impl Into<String>) -> bool {
    IconButton::new(icon, label).clicked(ui)
}

/// An icon and its text, on a ground.
pub fn framed_button(ui: &mut Ui, icon: Icon, text: String) -> bool {
    IconButton::new(icon, text).with_text().framed().clicked(ui)
}

/// Closes its menu, also when the keyboard presses it.
pub fn menu_item(ui: &mut Ui, text: String) -> bool {
    let is_clicked = ui.button(text).clicked();
    if is_clicked {
        ui.close();
    }
    is_clicked
}

/// [`tabs`], or in a narrow window a list that takes one line. `name` is for screen readers.
pub fn tabs_or_list<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: String,
    picked: &mut T,
    choices: &[(T, String)],
) {
    if !theme::is_narrow(ui.ctx()) {
        tabs(ui, picked, choices);
        return;
    }
    let shown = choices.iter().find(|(value, _)| value == picked).map_or("", |(_, label)| label);
    let list = egui::ComboBox::from_id_salt(&name).selected_text(super::strong(shown));
    let list = list.height(f32::INFINITY).show_ui(ui, |ui| {
        for (value, label) in choices {
            if menu_item(ui, label.clone()) {
                picked.clone_from(value);
            }
        }
    });
    list.response.accessible_name(name);
}

/// A row of choices, of which one is picked. Gives whether the pick changed.
pub fn tabs<T: Clone + PartialEq>(ui: &mut Ui, picked: &mut T, choices: &[(T, String)]) -> bool {
    let before = picked.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, label) in choices {
            if ui.add(IconButton::text_only(label).selected(value == picked)).clicked() {
                picked.clone_from(value);
            }
        }
    });
    *picked != before
}
