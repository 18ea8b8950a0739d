//! The rubric: the teacher gives points and returns them, and the student reads them.

use egui::{DragValue, Id, Sides, TextEdit, Ui};

use super::{Review, typed_text};
use crate::classroom::feedback::{Assessment, Criterion, Feedback};
use crate::lesson::Mark;
use crate::tr;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, section, strong};

impl Review<'_> {
    /// Points, the closing remark and returning them. A lesson has a `mark`, which must come from
    /// checks that have run on this side.
    pub fn rubric(&mut self, ui: &mut Ui, subject: &str, title: &str, mark: Option<Mark>) {
        let marks = self.feedback().assessment(subject, title, mark);
        ui.push_id((self.key, subject), |ui| {
            widgets::inner_card(ui, |ui| {
                for criterion in Criterion::ALL {
                    let points = marks.points.get(&criterion).copied();
                    match mark.filter(|_| criterion == Criterion::Code) {
                        Some(mark) => computed_row(ui, points.unwrap_or_default(), mark),
                        None => self.row(ui, subject, criterion, points),
                    }
                    ui.separator();
                }
                match marks.total() {
                    Some(total) => ui.label(strong(tr!("{total} of 100 points", total))),
                    None => ui.weak(tr!("There is a total once every row has points.")),
                };
                self.remark(ui, subject, marks.remark.clone());
                self.returning(ui, subject, marks);
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, subject: &str, criterion: Criterion, before: Option<u8>) {
        // Below zero stands for no points yet.
        let (mut number, title, most) =
            (before.map_or(-1, i16::from), criterion.title(), criterion.most());
        let field = DragValue::new(&mut number)
            .range(-1..=i16::from(most))
            .speed(0.0)
            .update_while_editing(false);
        let field = field
            .custom_formatter(|it, _| if it < 0.0 { "–".to_owned() } else { it.to_string() })
            .custom_parser(|typed| match typed.trim() {
                "" | "-" | "–" => Some(-1.0),
                typed => typed.replace(',', ".").parse().ok().map(f64::round),
            });
        let figure = |ui: &mut Ui| {
            ui.weak(format!("/ {most}"));
            ui.add(field).accessible_name(tr!("Points for {row}", row = title));
        };
        Sides::new().show(ui, |ui| ui.label(strong(&title)), figure);
        let mut points = u8::try_from(number).ok();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for ((level, worth), meaning) in criterion.levels().into_iter().zip(meanings(criterion))
            {
                let button = ui.add(egui::Button::new(&level).selected(points == Some(worth)));
                if button
                    .accessible_name(format!("{title}: {level}"))
                    .on_hover_text(meaning)
                    .clicked()
                {
                    points = Some(worth).filter(|_| points != Some(worth));
                }
            }
        });
        if points != before {
            self.write(ui, |writer| writer.set_points(subject, criterion, points));
        }
    }

    fn remark(&mut self, ui: &mut Ui, subject: &str, mut text: String) {
        let label = section(ui, tr!("Closing remark"));
        let field = TextEdit::multiline(&mut text).id(Id::unique(("remark", self.key, subject)));
        let field = field.desired_rows(2).desired_width(f32::INFINITY).margin(6);
        if ui.add(field.char_limit(Feedback::MAX_TEXT_LENGTH)).labelled_by(label.id).changed() {
            self.write(ui, |writer| writer.set_remark(subject, &text));
        }
    }

    fn returning(&mut self, ui: &mut Ui, subject: &str, marks: Assessment) {
        let returned = self.feedback().returned().remove(subject);
        // The title follows the language.
        let is_current = returned.as_ref().is_some_and(|it| {
            (it.mark, &it.points, &it.remark) == (marks.mark, &marks.points, &marks.remark)
        });
        ui.horizontal_wrapped(|ui| {
            if is_current {
                widgets::badge(ui, tr!("Returned"), palette(ui).good);
            } else if widgets::primary_if(
                ui,
                marks.mark.is_some() || marks.is_begun(),
                tr!("Return the marks"),
            ) {
                self.write(ui, |writer| writer.return_marks(subject, Some(marks)));
            }
            if returned.is_some() && widgets::quiet(ui, tr!("Take the marks back")) {
                self.write(ui, |writer| writer.return_marks(subject, None));
            }
        });
        if returned.is_none() {
            ui.weak(tr!("The student sees the points and the remark only once you return them."));
        } else if !is_current {
            ui.weak(tr!(
                "This has changed since you returned it. The student still has the earlier marks."
            ));
        } else if !self.gradebook.has_server() {
            ui.weak(tr!("They reach the student in the return file."));
        }
    }
}

fn computed_row(ui: &mut Ui, points: u8, mark: Mark) {
    let figure = |ui: &mut Ui| ui.label(format!("{points} / {}", Criterion::Code.most()));
    Sides::new().show(ui, |ui| ui.label(strong(Criterion::Code.title())), figure);
    ui.weak(tr!("Steps passed: {passed} of {all}.", passed = mark.passed, all = mark.out_of));
}

/// What each level of a row looks like. Working code is given only for own modes and bots.
fn meanings(criterion: Criterion) -> [String; 3] {
    match criterion {
        Criterion::Code => {
            [tr!("it starts, but often fails"), tr!("most of it works"), tr!("all of it works")]
        }
        Criterion::Understanding => [
            tr!("answers restate the task"),
            tr!("answers say why the code works"),
            tr!("answers name edge cases or other ways"),
        ],
        Criterion::Testing => [
            tr!("guesses until it is green"),
            tr!("predicts, and uses the failed check"),
            tr!("exposes wrong changes with boards of their own"),
        ],
        Criterion::Clarity => [
            tr!("hard to follow"),
            tr!("sensible names and layout"),
            tr!("helpers and comments that say why"),
        ],
    }
}

/// Marks that were returned, as the student reads them.
pub fn assessment(ui: &mut Ui, marks: &Assessment) {
    for (title, figure) in marks.rows() {
        Sides::new().show(ui, |ui| ui.label(title), |ui| ui.label(strong(figure)));
    }
    if !marks.remark.is_empty() {
        super::comment_card(ui, |ui| typed_text(ui, &marks.remark));
    }
}
