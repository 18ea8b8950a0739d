//! The drawer under the editor: checks, printed output, stepping through, and a console.

mod checks;
mod console;
mod failure;
mod output;
mod stepper;

pub use checks::{Checks, row as check_row};
use egui::{Frame, Margin, ScrollArea, Ui};
pub use failure::{call as explain_call, explain as explain_failure, explain_large};

use self::console::Console;
use self::stepper::Stepper;
use super::editor::Editor;
use super::theme::palette;
use super::widgets::tabs;
use crate::base::Diagnostic;
use crate::live::LiveGame;
use crate::mode::CheckCase;
use crate::script::Printed;
use crate::service::Service;
use crate::tr;

pub struct Drawer {
    service: Service,
    tab: Tab,
    /// The failed check that the user has unfolded. Without one, it is the first.
    unfolded: Option<String>,
    stepper: Stepper,
    console: Console,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Checks,
    Output,
    Stepper,
    Console,
}

/// What the scripts are doing at the moment.
#[derive(Clone, Copy, Default)]
pub struct Running<'a> {
    /// The Life board has none, and neither has a mode that does not load.
    pub game: Option<&'a LiveGame>,
    pub problem: Option<&'a Diagnostic>,
    pub printed: &'a [Printed],
}

impl<'a> Running<'a> {
    pub fn of(game: &'a LiveGame) -> Self {
        match game.frame() {
            Some(frame) => {
                Self { game: Some(game), problem: game.problem(), printed: &frame.printed }
            }
            None => Self { problem: game.refusal(), ..Self::default() },
        }
    }
}

impl Drawer {
    pub fn new(service: &Service) -> Self {
        let (tab, unfolded, stepper, console) = Default::default();
        Self { service: service.clone(), tab, unfolded, stepper, console }
    }

    pub fn reset(&mut self) {
        *self = Self::new(&self.service);
    }

    /// Goes back to the first failed check.
    pub fn show_checks(&mut self) {
        (self.tab, self.unfolded) = (Tab::Checks, None);
    }

    /// Call it in every frame, also while the drawer is hidden.
    pub fn tick(&mut self, editor: &mut Editor) {
        self.stepper.tick(editor, self.tab == Tab::Stepper);
    }

    /// Fills the available space. `above` draws on top of the checks. Gives a failed check if
    /// the user wants it in the game.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        running: Running,
        checks: &Checks,
        above: impl FnOnce(&mut Ui),
    ) -> Option<CheckCase> {
        let margin = Margin { left: 8, right: 2, top: 6, bottom: 0 };
        let shown = Frame::NONE.fill(palette(ui).surface).inner_margin(margin).show(ui, |ui| {
            ui.take_available_space();
            self.tab_row(ui, running, checks);
            let scroll = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
            let scroll = scroll.content_margin(Margin { right: 8, bottom: 8, ..Margin::ZERO });
            let is_log = matches!(self.tab, Tab::Output | Tab::Console);
            let content = scroll.stick_to_bottom(is_log).min_scrolled_height(0.0).show(ui, |ui| {
                match self.tab {
                    Tab::Checks => {
                        above(ui);
                        return self.check_list(ui, editor, checks);
                    }
                    Tab::Output => output::show(ui, editor, running.printed),
                    Tab::Stepper => self.stepper.ui(ui, editor, running.game),
                    Tab::Console => self.console.ui(ui, running.game),
                }
                None
            });
            content.inner
        });
        shown.inner
    }

    fn tab_row(&mut self, ui: &mut Ui, running: Running, checks: &Checks) {
        let output = match running.printed.len() {
            0 => tr!("Output"),
            count => tr!("Output ({count})", count),
        };
        let mut choices = vec![
            (Tab::Checks, checks.title()),
            (Tab::Output, output),
            (Tab::Stepper, tr!("Line by line")),
        ];
        choices.extend(running.game.map(|_| (Tab::Console, tr!("Console"))));
        if tabs(ui, &mut self.tab, &choices) {
            ui.ctx().request_repaint();
        }
    }
}
