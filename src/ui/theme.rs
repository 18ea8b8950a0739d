//! The colours, type and sizes that every screen shares.

use std::sync::Arc;

use egui::style::{ScrollAnimation, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Id,
    Margin, Shadow, Stroke, Style, TextStyle, ThemePreference, Ui, Visuals, vec2,
};
use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR};

use crate::game::Colour;
use crate::workspace::{Settings, Theme};

/// The colours of a theme. Every colour from `text` on can be read as text on every ground.
pub struct Palette {
    /// The window behind everything.
    pub background: Color32,
    /// Panels and cards.
    pub surface: Color32,
    /// Buttons, and what lies on a card.
    pub raised: Color32,
    /// Fields and code.
    pub sunken: Color32,
    pub line: Color32,
    /// Text on a ground of `accent`.
    pub on_accent: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub warning: Color32,
    pub info: Color32,
    pub is_dark: bool,
}

pub const DARK: Palette = Palette {
    background: rgb(0x0e1122),
    surface: rgb(0x171b33),
    raised: rgb(0x252b4d),
    sunken: rgb(0x0a0c19),
    line: rgb(0x2f365e),
    on_accent: rgb(0x130d38),
    text: rgb(0xe9ecfb),
    weak: rgb(0x9ea7cd),
    accent: rgb(0xa999ff),
    good: rgb(0x4ae3a0),
    bad: rgb(0xff7a8a),
    warning: rgb(0xffc65c),
    info: rgb(0x66c7ff),
    is_dark: true,
};

pub const LIGHT: Palette = Palette {
    background: rgb(0xf1f1fa),
    surface: rgb(0xffffff),
    raised: rgb(0xe9e9f7),
    sunken: rgb(0xf9f9fe),
    line: rgb(0xd5d6ea),
    on_accent: rgb(0xffffff),
    text: rgb(0x1a1c38),
    weak: rgb(0x585e82),
    accent: rgb(0x5a3fdc),
    good: rgb(0x06724a),
    bad: rgb(0xbd1f3d),
    warning: rgb(0x8a5500),
    info: rgb(0x0a62a8),
    is_dark: false,
};

/// The rounding of buttons and fields.
pub(super) const ROUNDING: u8 = 6;
/// The rounding of cards and dialogs.
pub(super) const CARD_ROUNDING: u8 = 14;
/// The least size of a target for a finger.
pub(super) const FINGER: f32 = 44.0;

/// Narrower windows show their panels as tabs. It takes in a tablet held upright.
const NARROWEST_WIDE: f32 = 840.0;
const BOLD: &str = "bold";
const MAGNIFIED: &str = "magnified";

/// What the styles were last made for.
#[derive(Clone, Copy, PartialEq)]
struct StyleOptions {
    fingers: bool,
    reduced_motion: bool,
}

pub(super) fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub(super) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < NARROWEST_WIDE
}

pub(super) fn reduced_motion(context: &Context) -> bool {
    applied(context).is_some_and(|options| options.reduced_motion)
}

pub(super) const fn rgb(number: u32) -> Color32 {
    let [_, red, green, blue] = number.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(super) fn colour(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// A script's colour, moved towards the text's just far enough to be read on this theme.
pub(super) fn readable(ui: &Ui, colour: Color32) -> Color32 {
    let palette = palette(ui);
    (0..10)
        .map(|tenths| colour.to_opaque().lerp_to_gamma(palette.text, tenths as f32 / 10.0))
        .find(|mixed| contrast(*mixed, palette.raised) >= 4.5)
        .unwrap_or(palette.text)
}

/// The contrast ratio as WCAG defines it, from 1 to 21.
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}

/// Loads the fonts. They are there from the next frame on.
pub fn install_fonts(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    let mut add = |name: &str, bytes, scale| {
        let data = FontData::from_static(bytes).tweak(FontTweak { scale, ..FontTweak::default() });
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        name.to_owned()
    };
    // Hack has the letters, arrows and box signs that the others lack.
    let fallbacks = [add("Hack", HACK_REGULAR, 1.0), add("Noto Emoji", NOTO_EMOJI_REGULAR, 0.81)];
    let regular = add("Inter", include_bytes!("fonts/Inter-Regular.otf"), 1.0);
    let semi_bold = add("Inter SemiBold", include_bytes!("fonts/Inter-SemiBold.otf"), 1.0);
    fonts.families.extend([
        (FontFamily::Monospace, fallbacks.to_vec()),
        (FontFamily::Proportional, [&[regular], &fallbacks[..]].concat()),
        (bold(1.0).family, [&[semi_bold], &fallbacks[..]].concat()),
    ]);
    context.set_fonts(fonts);
}

/// Makes the window follow the settings and its own size. It is cheap enough for every frame.
pub fn apply(context: &Context, settings: &Settings) {
    context.set_theme(match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
    let wanted = context.data_mut(|data| data.remove_temp::<egui::Vec2>(Id::unique(MAGNIFIED)));
    let zoom = wanted.map_or(0.0, |size| {
        let fitting = (context.content_rect().size() * context.zoom_factor() / size).min_elem();
        // In steps, so that rounding does not make it flicker.
        (fitting * 8.0).round() / 8.0
    });
    context.set_zoom_factor(settings.zoom.max(zoom));
    let fingers = is_narrow(context) || context.input(egui::InputState::has_touch_screen);
    let options = StyleOptions { fingers, reduced_motion: settings.reduced_motion };
    if applied(context) != Some(options) {
        context.data_mut(|data| data.insert_temp(Id::NULL, options));
        context.set_style_of(egui::Theme::Dark, style(&DARK, options));
        context.set_style_of(egui::Theme::Light, style(&LIGHT, options));
    }
}

/// Zooms in for the next frame, until about `size` fills the window.
pub(super) fn magnify(context: &Context, size: egui::Vec2) {
    let id = Id::unique(MAGNIFIED);
    context.data_mut(|data| data.insert_temp(id, size));
}

fn applied(context: &Context) -> Option<StyleOptions> {
    context.data(|data| data.get_temp(Id::NULL))
}

fn style(palette: &Palette, options: StyleOptions) -> Style {
    let mut style = Style { visuals: visuals(palette), ..Style::default() };
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, bold(20.0)),
        (TextStyle::Monospace, FontId::monospace(13.5)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(12.0, 5.0);
    spacing.interact_size = vec2(FINGER, if options.fingers { FINGER } else { 30.0 });
    spacing.window_margin = Margin::same(18);
    spacing.menu_margin = Margin::same(8);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 7.0;
    spacing.slider_rail_height = 6.0;
    spacing.tooltip_width = 320.0;
    spacing.scroll = ScrollStyle {
        floating_allocated_width: 0.0,
        floating_width: 4.0,
        foreground_color: true,
        dormant_background_opacity: 0.0,
        active_background_opacity: 0.0,
        dormant_handle_opacity: 0.3,
        active_handle_opacity: 0.4,
        ..ScrollStyle::thin()
    };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    #[cfg(debug_assertions)]
    {
        // A script's panel puts other controls in the same place all the time.
        style.debug.warn_if_rect_changes_id = false;
        style.debug.show_unaligned = false;
    }
    if options.reduced_motion {
        style.animation_time = 0.0;
        style.scroll_animation = ScrollAnimation::none();
        style.visuals.text_cursor.blink = false;
    }
    style
}

fn visuals(palette: &Palette) -> Visuals {
    let mut visuals = if palette.is_dark { Visuals::dark() } else { Visuals::light() };
    let widget = |fill, border| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: border,
        corner_radius: CornerRadius::same(ROUNDING),
        fg_stroke: Stroke::new(1.5, palette.text),
        expansion: 0.0,
    };
    let line = Stroke::new(1.0, palette.line);
    let tinted = |share| palette.raised.lerp_to_gamma(palette.accent, share);
    visuals.widgets.noninteractive = widget(palette.surface, line);
    visuals.widgets.inactive = widget(palette.raised, line);
    // Tick boxes and the rails of sliders have no text that would show where they are.
    visuals.widgets.inactive.bg_fill = palette.line;
    visuals.widgets.hovered = widget(tinted(0.14), Stroke::new(1.0, tinted(0.6)));
    visuals.widgets.active = widget(tinted(0.24), Stroke::new(2.0, palette.accent));
    visuals.widgets.open = visuals.widgets.hovered;
    visuals.selection.bg_fill = tinted(0.3);
    visuals.selection.stroke = Stroke::new(1.5, palette.text);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.bad;
    visuals.faint_bg_color = palette.surface.lerp_to_gamma(palette.raised, 0.4);
    visuals.extreme_bg_color = palette.sunken;
    visuals.code.bg_color = palette.raised;
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.surface;
    visuals.window_stroke = line;
    visuals.window_corner_radius = CornerRadius::same(CARD_ROUNDING);
    visuals.menu_corner_radius = CornerRadius::same(10);
    let shade = Color32::from_black_alpha(if palette.is_dark { 110 } else { 36 });
    visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: shade };
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shade };
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    visuals
}
