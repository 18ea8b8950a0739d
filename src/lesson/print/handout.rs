//! A lesson as a page to print.

use super::html::{joined, page, text, wrapped};
use super::markdown;
use super::sketch::Ink;
use crate::classroom::ClassSettings;
use crate::lesson::{Lesson, LessonError, Step};
use crate::tr;

impl Lesson {
    /// The tasks on the class's route and the extensions, with room for the answers.
    pub fn handout(
        &self,
        class: &ClassSettings,
        with_hints: bool,
        states: &[String],
    ) -> Result<String, LessonError> {
        let route = class.route_in(self)?;
        let inks = Ink::all(&self.mode.manifest, states);
        let on_route = |step: &&Step| step.number.is_none_or(|number| route.contains(&number));
        let steps: Vec<&Step> = self.steps.iter().filter(on_route).collect();
        let mut parts = vec![self.cover(&steps)];
        parts.extend(steps.iter().map(|step| task(step, &inks)));
        if with_hints {
            let all: String = steps.iter().map(|step| hints(step, &inks)).collect();
            parts.push(joined("section.hints", &[text("h2", &tr!("Hints")), all]));
        }
        Ok(page("handout", &self.title, &parts.join("\n")))
    }

    fn cover(&self, steps: &[&Step]) -> String {
        let item = |step: &&Step| joined("li", &[text("span", &step.heading()), minutes(step)]);
        let parts = [
            text("h1", &self.title),
            text("p.lead", &self.description),
            text("p.name", &tr!("Name")),
            wrapped("ul.contents", &steps.iter().map(item).collect::<String>()),
        ];
        joined("header", &parts)
    }
}

fn minutes(step: &Step) -> String {
    text("span.weak", &tr!("{minutes} min", minutes = step.minutes))
}

fn task(step: &Step, inks: &[Ink]) -> String {
    let (goal, rest) = step.task_around_prediction();
    let parts = [
        joined("h2", &[text("span", &step.heading()), minutes(step)]),
        text("p.weak", &tr!("Your file: {file}", file = step.file)),
        markdown::to_html(goal, inks),
        question(&tr!("Predict"), &step.predict, inks),
        markdown::to_html(rest, inks),
        question(&tr!("Reflect"), &step.reflect, inks),
    ];
    joined("section.step", &parts)
}

fn question(label: &str, question: &str, inks: &[Ink]) -> String {
    let lines = wrapped("div.rule", "").repeat(2);
    joined("div.question", &[text("b", label), markdown::to_html(question, inks), lines])
}

fn hints(step: &Step, inks: &[Ink]) -> String {
    let hints = step.hints.iter().map(|hint| wrapped("li", &markdown::to_html(&hint.text, inks)));
    [text("h3", &step.heading()), wrapped("ol", &hints.collect::<String>())].concat()
}
