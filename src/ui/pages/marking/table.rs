//! Students by steps.

use egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use egui_extras::{Column, TableBuilder, TableRow};

use crate::classroom::marking::{Marks, Sign, Student};
use crate::tr;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{focus_ring, name_job};

/// The widths of the columns before the steps.
#[derive(Clone, Copy)]
struct Columns {
    name: f32,
    date: f32,
}

const NAME: f32 = 160.0;
const NARROW_NAME: f32 = 120.0;
const SCORE: f32 = 60.0;
const DATE: f32 = 78.0;
const ROW: f32 = 28.0;
const CELL: f32 = 30.0;

/// A student by the place of their work, and one of the lesson's steps or all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picked {
    pub place: String,
    pub step: Option<usize>,
}

impl Picked {
    pub fn student<'a>(&self, marks: &'a Marks) -> Option<&'a Student> {
        marks.students.iter().find(|student| student.submission.place == self.place)
    }
}

impl Columns {
    fn of(marks: &Marks, is_pane: bool) -> Self {
        let has_dates = marks.students.iter().any(|student| !student.submission.date.is_empty());
        Self {
            name: if is_pane { NAME } else { NARROW_NAME },
            date: if is_pane && has_dates { DATE } else { 0.0 },
        }
    }

    fn width(self) -> f32 {
        self.name + self.date + SCORE
    }
}

/// With the frame around it.
pub fn width(ui: &Ui, marks: &Marks) -> f32 {
    let table = Columns::of(marks, true).width() + CELL * marks.lesson.steps.len() as f32;
    table.max(420.0) + 30.0 + ui.spacing().scroll.allocated_width()
}

/// In a pane of its own the rows scroll. Otherwise it is as tall as they are.
pub fn show(ui: &mut Ui, marks: &Marks, picked: &mut Option<Picked>, is_pane: bool) {
    let columns = Columns::of(marks, is_pane);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal_wrapped(|ui| Sign::ALL.into_iter().for_each(|sign| key(ui, sign)));
    });
    ScrollArea::horizontal().auto_shrink([false, !is_pane]).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let table = TableBuilder::new(ui)
            .striped(false)
            .cell_margin(0)
            .vscroll(is_pane)
            .auto_shrink([false, !is_pane])
            .column(Column::exact(columns.width()))
            .columns(Column::exact(CELL), marks.lesson.steps.len());
        let table = table.header(ROW + 4.0, |mut row| {
            row.col(|_| {});
            for index in 0..marks.lesson.steps.len() {
                row.col(|ui| step_heading(ui, marks, index));
            }
        });
        table.body(|body| {
            body.rows(ROW, marks.students.len(), |row| student_row(row, marks, columns, picked));
        });
    });
}

fn key(ui: &mut Ui, sign: Sign) {
    let words =
        ui.painter().layout_no_wrap(sign.meaning(), FontId::proportional(12.0), palette(ui).weak);
    let (rect, _) = ui.allocate_exact_size(vec2(words.size().x + 28.0, 18.0), Sense::hover());
    paint_sign(ui, rect.with_max_x(rect.left() + 20.0), sign);
    let corner = rect.left_center() + vec2(24.0, -words.size().y / 2.0);
    ui.painter().galley(corner, words, Color32::PLACEHOLDER);
}

/// Under each step's number, a bar shows how much of the class has passed it.
fn step_heading(ui: &mut Ui, marks: &Marks, index: usize) {
    let (colours, step) = (palette(ui), &marks.lesson.steps[index]);
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let short: String = step.key().chars().take(3).collect();
    let middle = rect.center() - vec2(0.0, 4.0);
    ui.painter().text(middle, Align2::CENTER_CENTER, short, bold(12.0), colours.weak);
    let (passed, all) = (marks.passes_of(index), marks.students.len());
    let bar = Rect::from_min_size(rect.left_bottom() + vec2(3.0, -8.0), vec2(CELL - 6.0, 4.0));
    ui.painter().rect_filled(bar, 2, colours.line);
    let filled = bar.width() * passed as f32 / all.max(1) as f32;
    ui.painter().rect_filled(bar.with_max_x(bar.left() + filled), 2, colours.good);
    let about = tr!("{step}. Passed by {passed} of {all}.", step = step.heading(), passed, all);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &about));
    response.on_hover_text(about);
}

fn student_row(mut row: TableRow, marks: &Marks, columns: Columns, picked: &mut Option<Picked>) {
    let student = &marks.students[row.index()];
    // The whole cell is a button that picks the student, or one of their steps.
    let mut button = |ui: &mut Ui, step: Option<usize>, label: String| -> Rect {
        let colours = palette(ui);
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let this = Picked { place: student.submission.place.clone(), step };
        if picked.as_ref() == Some(&this) {
            ui.painter().rect_stroke(rect, 6, (2.0, colours.accent), egui::StrokeKind::Inside);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, 6, colours.raised);
        }
        focus_ring(ui.painter(), &response, 6, colours.text);
        if response.clicked() {
            *picked = Some(this);
        }
        response.on_hover_ui(|ui| {
            ui.label(name_job(&label, FontId::proportional(14.0), colours.text));
            if step.is_none() {
                for note in marks.notes(student) {
                    ui.weak(note);
                }
            }
        });
        rect
    };
    row.col(|ui| {
        let score = marks.score_text(student);
        let rect = button(ui, None, format!("{}: {score}", student.name()));
        paint_student(ui, rect.shrink2(vec2(6.0, 0.0)), student, score, columns);
    });
    for (index, (step, mark)) in marks.lesson.steps.iter().zip(&student.steps).enumerate() {
        let sign = marks.sign(student, step, mark);
        let label = format!("{}, {}: {}", student.name(), step.heading(), sign.meaning());
        row.col(|ui| {
            let rect = button(ui, Some(index), label);
            paint_sign(ui, rect.shrink(2.5), sign);
        });
    }
}

/// A student's name, date and score, which share one button.
fn paint_student(ui: &Ui, rect: Rect, student: &Student, score: String, columns: Columns) {
    let (colours, painter) = (palette(ui), ui.painter());
    let mut name = name_job(student.name(), FontId::proportional(14.0), colours.text);
    name.wrap = egui::text::TextWrapping::truncate_at_width(columns.name - 10.0);
    let name = painter.layout_job(name);
    painter.galley(rect.left_center() - vec2(0.0, name.size().y / 2.0), name, colours.text);
    if columns.date > 0.0 {
        let day = student.submission.date.split(' ').next().unwrap_or_default();
        let place = rect.left_center() + vec2(columns.name, 0.0);
        painter.text(place, Align2::LEFT_CENTER, day, FontId::proportional(12.0), colours.weak);
    }
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, score, bold(13.0), colours.text);
}

pub fn colour_of(ui: &Ui, sign: Sign) -> Color32 {
    let colours = palette(ui);
    match sign {
        Sign::Passed | Sign::Reference => colours.good,
        Sign::Failed => colours.bad,
        Sign::Error => colours.warning,
        Sign::Borrowed => colours.info,
        Sign::NotBegun | Sign::Skipped => colours.weak,
    }
}

fn paint_sign(ui: &Ui, rect: Rect, sign: Sign) {
    let colour = colour_of(ui, sign);
    let strength = match sign {
        Sign::Skipped => 0.0,
        Sign::NotBegun => 0.07,
        _ => 0.2,
    };
    ui.painter().rect_filled(rect, 5, colour.gamma_multiply(strength));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign.symbol(), bold(13.0), colour);
}
