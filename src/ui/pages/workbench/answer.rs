//! A step that is answered by choosing: its question, and the game that a prediction uncovers.

use egui::{
    Frame, Margin, Rect, Response, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo,
};

use super::{Pane, Workbench, passed};
use crate::lesson::{Choice, Question, StepKind};
use crate::live::Checked;
use crate::tr;
use crate::ui::Shell;
use crate::ui::prose::Prose;
use crate::ui::theme::{ROUNDING, palette};
use crate::ui::widgets::{Icon, announce, focus_ring, framed_button, icons, section, wide_frame};

impl Workbench {
    /// `is_game_away` if the game is behind a tab.
    pub(super) fn question_pane(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        question: &Question,
        is_game_away: bool,
    ) {
        let scroll = ScrollArea::vertical().id_salt(&self.student.step().id).auto_shrink(false);
        Frame::NONE.fill(palette(ui).surface).show(ui, |ui| {
            scroll.content_margin(Margin::same(14)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 8.0;
                let is_prediction = self.student.step().kind == StepKind::Predict;
                section(ui, if is_prediction { tr!("Predict") } else { tr!("Try it and answer") });
                self.markdown(ui, &question.text);
                self.choices(ui, question);
                if is_game_away
                    && !self.awaits_prediction()
                    && framed_button(ui, Icon::Play, tr!("See it in the game"))
                {
                    self.pane = Pane::Game;
                }
                if self.fresh_results().is_some_and(Checked::passed) {
                    let action = passed::card(ui, &mut self.student, &self.needs);
                    if let Some(action) = action {
                        self.take_action(action, shell);
                    }
                }
            });
        });
    }

    fn choices(&mut self, ui: &mut Ui, question: &Question) {
        let mut answers = self.answers();
        let last = answers.last().copied();
        let is_solved = question.numbered().any(|(number, it)| Some(number) == last && it.is_right);
        for (number, choice) in question.numbered() {
            let is_last = Some(number) == last;
            let is_tried = is_last || !choice.is_right && answers.contains(&number);
            if choice_row(ui, choice, is_tried, !is_tried && !is_solved).clicked() {
                answers.push(number);
                self.write_step(ui.ctx(), &question.script(&answers));
            }
            if is_last {
                feedback(ui, choice);
            }
        }
    }

    fn answers(&self) -> Vec<usize> {
        let step = self.student.step();
        let script = self.editor.text_of(&step.file).unwrap_or_default();
        step.question.as_ref().map(|question| question.answers_in(script)).unwrap_or_default()
    }

    /// Whether the game would give the answer away.
    pub(super) fn awaits_prediction(&self) -> bool {
        let is_open = !self.student.done().passes && self.answers().is_empty();
        self.student.step().kind == StepKind::Predict && is_open
    }
}

/// A choice that was tried shows whether it is right.
fn choice_row(ui: &mut Ui, choice: &Choice, is_tried: bool, can_pick: bool) -> Response {
    let (colours, plain) = (palette(ui), choice.text.replace('`', ""));
    let (sign, name) = match (is_tried, choice.is_right) {
        (false, _) => (None, plain),
        (true, true) => (Some((Icon::Tick, colours.good)), tr!("Right: {choice}", choice = plain)),
        (true, false) => {
            (Some((Icon::Cross, colours.bad)), tr!("Not this one: {choice}", choice = plain))
        }
    };
    let sense = if can_pick { Sense::click() } else { Sense::hover() };
    let row = ui.scope_builder(UiBuilder::new().id_salt(&choice.text).sense(sense), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        let lit = (can_pick && ui.response().hovered()).then_some(colours.accent);
        let border = sign.map(|(_, colour)| colour).or(lit).unwrap_or(colours.line);
        let frame = Frame::NONE.fill(colours.background).stroke((1.5, border));
        wide_frame(ui, frame.corner_radius(ROUNDING).inner_margin(10), |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
                match sign {
                    Some((icon, colour)) => {
                        icons::paint(ui.painter(), Rect::shrink(rect, 2.0), icon, colour)
                    }
                    None => {
                        ui.painter().circle_stroke(rect.center(), 7.0, (1.5, colours.weak));
                    }
                }
                ui.vertical(|ui| ui.add(Prose::new(&choice.text)));
            });
        });
    });
    let role = if can_pick { Role::Button } else { Role::Label };
    row.response.widget_info(|| WidgetInfo::labeled(role, true, &name));
    focus_ring(ui.painter(), &row.response, ROUNDING, colours.text);
    row.response
}

fn feedback(ui: &mut Ui, choice: &Choice) {
    let (text, colour) = match choice.is_right {
        true => (choice.feedback.clone(), palette(ui).good),
        false => {
            let way_on = tr!("Look at the game, then choose again.");
            (format!("{} {way_on}", choice.feedback), palette(ui).warning)
        }
    };
    if !text.is_empty() {
        announce(&ui.add(Prose::new(text.trim()).colour(colour)));
    }
}
