//! A lesson as a page to print.

use maud::{Markup, html};

use super::html::{coloured, page};
use super::markdown;
use super::sketch::StateStyle;
use crate::lesson::media::StepImages;
use crate::lesson::{Lesson, Puzzle, Scheme, Step, StepKind};
use crate::tr;

impl Lesson {
    /// The tasks on the route and the extensions, with room for the answers. `states` are those of
    /// the lesson's game.
    pub fn handout(&self, scheme: &Scheme, with_hints: bool, states: &[String]) -> String {
        let inks = StateStyle::all(&self.mode.manifest, states);
        let steps: Vec<&Step> = self.steps.iter().filter(|step| !scheme.leaves_out(step)).collect();
        let body = html! {
            header {
                h1 { (self.title) }
                p.lead { (self.description) }
                p.name { (tr!("Name")) }
                ul.contents { @for step in &steps { li { (heading(step)) } } }
            }
            @for step in &steps { (task(step, &inks, self.images_of(step))) }
            @if with_hints && steps.iter().any(|step| !step.hints.is_empty()) {
                section.hints {
                    h2 { (tr!("Hints")) }
                    @for step in steps.iter().filter(|step| !step.hints.is_empty()) {
                        h3 { (step.heading()) }
                        ol { @for hint in &step.hints { li { (markdown::to_html(&hint.text, &inks, self.images_of(step))) } } }
                    }
                }
            }
        };
        page("handout", &self.title, body)
    }
}

fn heading(step: &Step) -> Markup {
    html! {
        span { (step.heading()) }
        span.weak { (tr!("{minutes} min", minutes = step.minutes)) }
    }
}

fn task(step: &Step, inks: &[StateStyle], images: StepImages) -> Markup {
    let (goal, rest) = step.task_around_prediction();
    html! {
        section.step {
            h2 { (heading(step)) }
            @if step.kind == StepKind::Code {
                p.weak { (tr!("Your file: {file}", file = step.file)) }
            }
            (markdown::to_html(goal, inks, images))
            (question(&tr!("Predict"), &step.predict, inks, images))
            (markdown::to_html(rest, inks, images))
            (exercise(step, inks, images))
            (question(&tr!("Reflect"), &step.reflect, inks, images))
        }
    }
}

/// Choices to tick, or lines to number.
fn exercise(step: &Step, inks: &[StateStyle], images: StepImages) -> Markup {
    let puzzle = Puzzle::of(&step.starter).filter(|_| step.kind == StepKind::Order);
    html! {
        @if let Some(question) = &step.question {
            (markdown::to_html(&question.text, inks, images))
            ul.contents {
                @for choice in &question.choices { li { (markdown::to_html(&choice.text, inks, images)) } }
            }
        }
        @if let Some(puzzle) = puzzle {
            p { (tr!("Number the lines in the right order.")) }
            pre { (coloured(&puzzle.head)) }
            ul.contents { @for line in &puzzle.lines { li { code { (coloured(&line.code)) } } } }
            pre { (coloured(&puzzle.tail)) }
        }
    }
}

fn question(label: &str, question: &str, inks: &[StateStyle], images: StepImages) -> Markup {
    html! {
        @if !question.trim().is_empty() {
            div.question {
                b { (label) }
                (markdown::to_html(question, inks, images))
                div.rule {}
                div.rule {}
            }
        }
    }
}
