//! What the whole room sees: the way in, a problem to explain, or a match. No names show unasked.

use egui::{Frame, Key, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use super::problems::Slide;
use super::qr::QrView;
use super::waiting;
use crate::live::LiveClass;
use crate::remote::Client;
use crate::remote::api::class::Pause;
use crate::remote::api::door::SetDoor;
use crate::remote::api::matches::MatchId;
use crate::remote::api::roster::door_link;
use crate::tr;
use crate::ui::drawer::explain_large;
use crate::ui::matches::MatchScreen;
use crate::ui::theme::{self, bold, is_narrow, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Shell, sheet};

pub(super) enum Projector {
    Door(Door),
    Problem(Slide),
    Match { screen: Box<MatchScreen>, shows_names: bool },
}

#[derive(Default)]
pub(super) struct Door {
    qr: QrView,
    shows_names: bool,
}

impl Projector {
    pub fn of_door() -> Self {
        Self::Door(Door::default())
    }

    pub fn of_problem(slide: Slide) -> Self {
        Self::Problem(slide)
    }

    pub fn of_match(client: &Client, id: MatchId) -> Self {
        Self::Match { screen: Box::new(MatchScreen::new(client, id)), shows_names: false }
    }

    /// Gives whether it stays open.
    pub fn ui(&mut self, ui: &mut Ui, class: &mut LiveClass, shell: &mut Shell) -> bool {
        let is_escaped =
            !widgets::is_keyboard_taken(ui.ctx()) && ui.input(|it| it.key_pressed(Key::Escape));
        let frame = Frame::new().inner_margin(Margin::symmetric(8, 6));
        let bar = |ui: &mut Ui| {
            let back = IconButton::new(Icon::Back, tr!("To the teacher's view"));
            let back = if matches!(self, Self::Door(_)) { back.with_text().framed() } else { back };
            let back = back.clicked(ui);
            match self {
                Self::Door(door) => door.buttons(ui, class, shell),
                Self::Problem(_) => pause_button(ui, class),
                Self::Match { screen, shows_names } => {
                    pause_button(ui, class);
                    ui.checkbox(shows_names, tr!("Show names"));
                    screen.end_button(ui);
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            full_screen_button(ui, back || is_escaped);
            back
        };
        let panel = Panel::top("projector bar").frame(frame).show_separator_line(false);
        let goes_back = panel.show(ui, |ui| ui.horizontal_wrapped(bar).inner).inner;
        match self {
            Self::Door(door) => door.ui(ui, class, shell),
            Self::Problem(slide) => problem(ui, slide),
            Self::Match { screen, shows_names } => screen.ui(ui, shell, *shows_names),
        }
        if goes_back || is_escaped {
            // The zoom goes back in the frame after the next.
            ui.ctx().request_repaint();
        }
        !goes_back && !is_escaped
    }
}

impl Door {
    fn buttons(&mut self, ui: &mut Ui, class: &mut LiveClass, shell: &mut Shell) {
        let is_open = class.overview().door.is_some();
        if widgets::quiet(ui, if is_open { tr!("Close the door") } else { tr!("Open the door") }) {
            class.send(SetDoor { is_open: !is_open });
        }
        host_buttons(ui, shell);
        ui.checkbox(&mut self.shows_names, tr!("Show names"));
    }

    fn ui(&mut self, ui: &mut Ui, class: &mut LiveClass, shell: &Shell) {
        let (overview, url) = (class.overview(), shell.class_url(class));
        let Some(code) = &overview.door else {
            let text = tr!("The door is closed. Students with a card still get in.");
            if class.has_loaded() {
                ui.centered_and_justified(|ui| ui.weak(RichText::new(text).size(22.0)));
            }
            return;
        };
        let link = door_link(&url, code);
        if is_narrow(ui.ctx()) {
            return sheet(ui, 480.0, |ui| {
                self.qr.ui(ui, class.client(), &link, ui.available_width());
                self.words(ui, &url, code, class, shell);
            });
        }
        let room = ui.available_rect_before_wrap().shrink2(vec2(32.0, 20.0));
        let side = room.height().min(room.width() * 0.44);
        let part = |rect| egui::UiBuilder::new().max_rect(rect);
        ui.scope_builder(part(room), |ui| self.qr.ui(ui, class.client(), &link, side));
        ui.scope_builder(part(room.with_min_x(room.left() + side + 40.0)), |ui| {
            let scroll = ScrollArea::vertical().auto_shrink(false);
            scroll.show(ui, |ui| self.words(ui, &url, code, class, shell));
        });
    }

    fn words(&mut self, ui: &mut Ui, url: &str, code: &str, class: &mut LiveClass, shell: &Shell) {
        let (overview, colours) = (class.overview(), palette(ui));
        let unit = (ui.available_width() / 700.0).clamp(0.6, 1.6);
        let caption = |ui: &mut Ui, text: String| {
            ui.label(RichText::new(text).size(22.0 * unit).color(colours.weak));
        };
        widgets::name_label(ui, &overview.class, bold(30.0 * unit), colours.text);
        caption(ui, tr!("Scan the QR code, or open this address:"));
        // A browser adds the scheme by itself.
        let address = url.trim_start_matches("http://");
        let size = (ui.available_width() * 1.6 / address.len().max(1) as f32).min(56.0 * unit);
        ui.add(
            Label::new(RichText::new(address).font(bold(size.floor())).color(colours.accent))
                .wrap(),
        );
        caption(ui, tr!("The class's code:"));
        let (first, second) = code.split_at_checked(3).unwrap_or((code, ""));
        ui.label(RichText::new(format!("{first} {second}")).font(bold(56.0 * unit)));
        for warning in warnings(address, shell) {
            widgets::banner(ui, Tone::Warning, warning);
        }
        ui.separator();
        let here = overview.tiles.iter().filter(|tile| class.is_here(tile)).count();
        let waiting = class.arrivals().len();
        caption(ui, tr!("In the class: {here}. Waiting: {waiting}.", here, waiting));
        match self.shows_names {
            _ if waiting == 0 => {}
            true => waiting::with_names(ui, class),
            false => self.shows_names = waiting::without_names(ui, class),
        }
    }
}

/// What would keep students from getting in.
fn warnings(address: &str, shell: &Shell) -> Vec<String> {
    let mut warnings = Vec::new();
    if ["127.", "localhost", "[::1]"].iter().any(|start| address.starts_with(start)) {
        warnings.push(tr!("Only this computer can reach this address."));
    }
    if shell.hosts_without_site() {
        warnings.push(tr!("This copy of lifelab was built without the site, so browsers cannot join. Students need the desktop app."));
    }
    warnings
}

#[cfg(not(target_arch = "wasm32"))]
fn host_buttons(ui: &mut Ui, shell: &mut Shell) {
    let Some(host) = &mut shell.host else { return };
    let button = ui.add(egui::Button::new(tr!("Another address")).frame_when_inactive(false));
    egui::Popup::menu(&button).show(|ui| {
        ui.weak(tr!("Choose the one in the students' network."));
        for url in host.server.urls() {
            if widgets::menu_item(ui, url.clone()) {
                host.url = url;
            }
        }
    });
    if widgets::quiet(ui, tr!("Another class")) {
        super::ending::leave_for_another_class(shell);
    }
}

#[cfg(target_arch = "wasm32")]
fn host_buttons(_: &mut Ui, _: &mut Shell) {}

/// A browser has its own.
#[cfg(not(target_arch = "wasm32"))]
fn full_screen_button(ui: &mut Ui, is_leaving: bool) {
    let is_full = ui.input(|input| input.viewport().fullscreen == Some(true));
    let button = IconButton::new(Icon::Fit, tr!("Full screen")).selected(is_full);
    if button.clicked(ui) || is_full && is_leaving {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
    }
}

fn pause_button(ui: &mut Ui, class: &mut LiveClass) {
    let is_paused = class.overview().is_paused;
    if IconButton::new(Icon::Pause, tr!("Eyes to the front")).selected(is_paused).clicked(ui) {
        class.send(Pause { is_paused: !is_paused });
    }
}

fn problem(ui: &mut Ui, Slide { step, title, example }: &Slide) {
    theme::magnify(ui.ctx(), vec2(780.0, 440.0));
    let (failure, height) = (example.failure(), ui.available_height() * 0.5);
    sheet(ui, 740.0, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.weak(step);
        // An error's message is part of its explanation.
        if failure.problem.is_none() {
            ui.heading(title);
        }
        widgets::card(ui, |ui| explain_large(ui, failure, &example.lesson.mode.manifest, height));
    });
}
