//! Points a stuck student to the steps that theirs builds on, and leads back from there.

use egui::{Context, Id, Ui};

use super::Workbench;
use crate::classroom::lessons::{self, NeededStep};
use crate::lesson::StepStanding;
use crate::live::Student;
use crate::tr;
use crate::ui::widgets::{Icon, IconButton, Tone, banner_with, section};
use crate::ui::{Route, Shell};

/// Who still edits this many seconds after their first edit, and has not passed, may be stuck.
const STUCK_AFTER: f64 = 120.0;

/// For the present step.
#[derive(Default)]
pub struct Needs {
    steps: Vec<NeededStep>,
    first_edit: Option<f64>,
    has_tried_long: bool,
    is_dismissed: bool,
    /// It outlasts the present step.
    pub origin: Option<Origin>,
}

/// The step that a student has left to look something up.
#[derive(Clone)]
pub struct Origin {
    lesson: String,
    step: String,
    heading: String,
}

impl Origin {
    pub fn route(&self) -> Route {
        Route::Lesson { name: self.lesson.clone(), step: Some(self.step.clone()) }
    }

    pub fn way_back(&self) -> String {
        tr!("Back to {step}", step = self.heading)
    }

    /// Only the page that opens next gets it.
    pub fn take(context: &Context) -> Option<Self> {
        let origin = context.data(|data| data.get_temp(Id::NULL));
        context.data_mut(|data| data.remove::<Self>(Id::NULL));
        origin
    }
}

impl Needs {
    /// Call it when another step opens.
    pub fn follow(&mut self, student: &Student) {
        let is_here =
            |it: &Origin| it.lesson == student.lesson.name && it.step == student.step().key();
        *self = Self {
            steps: lessons::needed_by(&student.workspace, student.step()),
            origin: self.origin.take().filter(|origin| !is_here(origin)),
            ..Self::default()
        };
    }

    /// `now` is the app's time in seconds.
    pub fn note_edit(&mut self, now: f64) {
        self.has_tried_long = now - *self.first_edit.get_or_insert(now) >= STUCK_AFTER;
    }
}

impl Workbench {
    /// The way back, or else the first step that a stuck student has not passed.
    pub(super) fn need_notice(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(origin) = &self.needs.origin {
            if IconButton::new(Icon::Back, origin.way_back()).with_text().framed().clicked(ui) {
                shell.go(origin.route());
            }
            return;
        }
        let done = self.student.done();
        let is_stuck = done.standing() == StepStanding::Open
            && (self.needs.has_tried_long || done.hints > 0)
            && !self.needs.is_dismissed;
        let lacked = self.needs.steps.iter().find(|needed| !needed.is_passed);
        let Some(needed) = lacked.filter(|_| is_stuck).cloned() else { return };
        let text = tr!(
            "Stuck? This builds on \"{title}\" in {lesson}, which takes about {minutes} min.",
            title = needed.title,
            lesson = needed.lesson_title,
            minutes = needed.minutes
        );
        banner_with(ui, Tone::Info, text, |ui| {
            if ui.button(tr!("Practise it")).clicked() {
                self.look_up(&needed, shell);
            }
            self.needs.is_dismissed = ui.button(tr!("Not now")).clicked();
        });
    }

    /// All that the step builds on.
    pub(super) fn need_list(&self, ui: &mut Ui, shell: &mut Shell) {
        if self.needs.steps.is_empty() {
            return;
        }
        ui.separator();
        section(ui, tr!("This step builds on"));
        ui.horizontal_wrapped(|ui| {
            for needed in &self.needs.steps {
                let icon = if needed.is_passed { Icon::Tick } else { Icon::Forward };
                let button = IconButton::new(icon, &needed.title).with_text().framed();
                if ui.add(button).on_hover_text(&needed.lesson_title).clicked() {
                    self.look_up(needed, shell);
                }
            }
        });
    }

    /// From a step that is itself being looked up, the way back still leads to the first.
    fn look_up(&self, needed: &NeededStep, shell: &mut Shell) {
        let (lesson, step) = (self.student.lesson.name.clone(), self.student.step());
        let here = Origin { lesson, step: step.key(), heading: step.heading() };
        let origin = self.needs.origin.clone().unwrap_or(here);
        shell.context().data_mut(|data| data.insert_temp(Id::NULL, origin));
        shell.go(Route::Lesson { name: needed.lesson.clone(), step: Some(needed.key.clone()) });
    }
}
