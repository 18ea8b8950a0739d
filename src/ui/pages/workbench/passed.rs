//! What a student sees when a step passes: a question, the reference, and the way on.

use egui::{Context, Frame, Rect, RichText, Sense, Ui, Vec2};

use super::Workbench;
use super::guide::{StepQuestion, question};
use super::needs::Needs;
use crate::lesson::{Scheme, StepKind};
use crate::live::Student;
use crate::tr;
use crate::ui::editor::code_block;
use crate::ui::shell::AppRequest;
use crate::ui::theme::{bold, is_narrow, palette};
use crate::ui::widgets::{Icon, announce, icons, primary, section, wide_frame, wide_modal};
use crate::ui::{Route, Shell};

pub enum NextAction {
    GoTo(usize),
    Open(Route),
    Compare,
    HandBack,
    HandIn,
}

pub fn card(ui: &mut Ui, student: &mut Student, needs: &Needs) -> Option<NextAction> {
    let colours = palette(ui);
    let tinted = |share| colours.surface.lerp_to_gamma(colours.good, share);
    let frame = Frame::NONE.fill(tinted(0.1)).stroke((1.0, tinted(0.5))).corner_radius(10);
    wide_frame(ui, frame.inner_margin(10), |ui| {
        headline(ui, student);
        if !student.step().reflect.trim().is_empty() {
            ui.scope(|ui| question(ui, student, StepQuestion::Reflect));
        }
        ui.horizontal_wrapped(|ui| buttons(ui, student, needs)).inner
    })
}

fn headline(ui: &mut Ui, student: &Student) {
    let colours = palette(ui);
    let (mark, is_whole) =
        (student.mark(), student.scheme == Scheme::of_all_steps(&student.lesson));
    ui.horizontal_wrapped(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover());
        ui.painter().circle_filled(rect.center(), 13.0, colours.good);
        icons::paint(ui.painter(), Rect::shrink(rect, 5.0), Icon::Tick, colours.surface);
        let title = RichText::new(tr!("Step passed!")).font(bold(18.0)).color(colours.good);
        announce(&ui.label(title));
        ui.weak(match mark.passed == mark.out_of {
            true if is_whole && student.lesson.next.is_some() => {
                tr!("You have finished this lesson.")
            }
            true if is_whole => tr!("You wrote the whole game."),
            true => tr!("You have passed every step of your class's route."),
            false if student.step().kind.has_question() => String::new(),
            false => tr!("Try it in the game."),
        });
    });
}

fn buttons(ui: &mut Ui, student: &Student, needs: &Needs) -> Option<NextAction> {
    let next = student.next_to_do().and_then(|at| Some((at, student.lesson.steps.get(at)?)));
    let (text, main) = match (&needs.origin, next, &student.next_lesson) {
        _ if student.done().borrowed => (tr!("Play with my own solution"), NextAction::HandBack),
        (Some(origin), ..) => (origin.way_back(), NextAction::Open(origin.route())),
        (_, Some((place, step)), _) => {
            (tr!("On to {step}", step = step.heading()), NextAction::GoTo(place))
        }
        (.., Some((name, title))) => {
            let route = Route::Lesson { name: name.clone(), step: None };
            (tr!("Next lesson: {title}", title), NextAction::Open(route))
        }
        _ => (tr!("Hand in my work"), NextAction::HandIn),
    };
    let main = primary(ui, text).then_some(main);
    let may_compare = !student.class.hide_solutions && student.step().kind == StepKind::Code;
    let compare = may_compare && ui.button(tr!("Compare with ours")).clicked();
    main.or(compare.then_some(NextAction::Compare))
}

impl Workbench {
    pub(super) fn take_action(&mut self, action: NextAction, shell: &mut Shell) {
        match action {
            NextAction::GoTo(place) => self.go_to(place),
            NextAction::Open(route) => shell.go(route),
            NextAction::Compare => {
                self.student.note(|done| done.saw_reference = true);
                self.compares = true;
            }
            NextAction::HandBack => self.borrow(false),
            NextAction::HandIn => shell.request(AppRequest::HandIn),
        }
    }

    /// The student's solution beside the reference.
    pub(super) fn comparison(&mut self, ctx: &Context) {
        if !self.compares {
            return;
        }
        let step = self.student.step();
        let solutions = [
            (tr!("Your solution"), self.editor.text_of(&step.file).unwrap_or_default()),
            (tr!("Our solution"), step.reference.text.as_str()),
        ];
        let show = |ui: &mut Ui, (title, code): &(String, &str)| {
            section(ui, title);
            ui.vertical(|ui| code_block(ui, code));
        };
        self.compares = wide_modal(ctx, &tr!("Two ways to solve it"), |ui| {
            ui.label(tr!("Both pass the checks, so both are right. Which is easier to read?"));
            if is_narrow(ctx) {
                return solutions.iter().for_each(|solution| show(ui, solution));
            }
            ui.columns(2, |columns| {
                columns.iter_mut().zip(&solutions).for_each(|(ui, it)| show(ui, it))
            });
        });
    }
}
