//! `report.html`: the class at a glance, what to teach again, and everybody's work.

mod student;

use super::{Marks, Sign, StepMark, Student, Stumble, Unmarked};
use crate::lesson::Step;
use crate::lesson::print::html::{self, escaped, joined, page, text, wrapped};
use crate::tr;

const MAX_STUMBLES: usize = 8;

impl Marks {
    /// One page that needs no other file. Whatever students wrote stays text in it.
    pub fn report(&self) -> String {
        let title = tr!("{lesson}: class report", lesson = self.lesson.title);
        let method = tr!(
            "The checks were run afresh on every script, with seed {seed}. Answers, hints and borrowed steps are as the students' own files state them.",
            seed = self.seed
        );
        let students = self.students.iter().enumerate();
        let students = students.map(|(row, student)| student::section(self, row, student));
        let parts = [
            text("h1", &title),
            text("p.lead", &method),
            self.remark.iter().map(|remark| text("p.card", remark)).collect(),
            self.figures(),
            section(&tr!("Students by steps"), &self.grid()),
            section(&tr!("What to teach again"), &self.to_teach_again()),
            section(&tr!("Not marked"), &self.not_marked()),
            section(&tr!("Each student's work"), &students.collect::<Vec<_>>().join("\n")),
        ];
        page("report", &title, &parts.join("\n"))
    }

    fn figures(&self) -> String {
        let out_of = self.scheme.route.len();
        let finished = self.students.iter().filter(|it| self.score(it) == out_of).count();
        let figures = [
            (self.students.len().to_string(), tr!("Hand-ins marked")),
            (format!("{} / {out_of}", self.median()), tr!("Steps passed (median)")),
            (finished.to_string(), tr!("Passed every step")),
            (self.unmarked.len().to_string(), tr!("Not marked")),
        ];
        let card = |(figure, label): (String, String)| {
            joined("div.card", &[text("b", &figure), text("span.weak", &label)])
        };
        wrapped("div.figures", &figures.map(card).concat())
    }

    fn grid(&self) -> String {
        let steps = &self.lesson.steps;
        let head = steps.iter().map(|step| {
            let class = if step.number.is_some() { "" } else { "extension" };
            let key = text("span", &step.key());
            format!(r#"<th class="{class}" title="{}">{key}</th>"#, escaped(&step.heading()))
        });
        let head = [
            text("th", &tr!("Name")),
            text("th", &tr!("Passed")),
            text("th", &tr!("Date")),
            head.collect(),
        ];
        let rows =
            self.students.iter().enumerate().map(|(row, student)| self.grid_row(row, student));
        let foot = (0..steps.len()).map(|step| text("td", &self.passes_of(step).to_string()));
        let foot =
            [text("td", &tr!("Students who passed")), text("td", "").repeat(2), foot.collect()];
        let table = [
            wrapped("thead", &joined("tr", &head)),
            wrapped("tbody", &rows.collect::<Vec<_>>().join("\n")),
            wrapped("tfoot", &joined("tr", &foot)),
        ];
        let key = Sign::ALL
            .map(|sign| wrapped("span", &format!("{} {}", badge(sign), escaped(&sign.meaning()))));
        let table = wrapped("div.scroll", &joined("table.grid", &table));
        joined("div.card", &[table, joined("div.key", &key)])
    }

    fn grid_row(&self, row: usize, student: &Student) -> String {
        let cell = |(column, (step, mark)): (usize, (&Step, &StepMark))| {
            let sign = self.sign(student, step, mark);
            let title = escaped(&format!("{}: {}", step.heading(), sign.meaning()));
            let place =
                if mark.has_content(student, step) { format!("-{column}") } else { String::new() };
            format!(r##"<td><a href="#s{row}{place}" title="{title}">{}</a></td>"##, badge(sign))
        };
        let cells = self.lesson.steps.iter().zip(&student.steps).enumerate().map(cell);
        let name = format!(r##"<th><a href="#s{row}">{}</a></th>"##, text("bdi", student.name()));
        let score = text("td.score", &self.score_text(student));
        let date = text("td.date", &student.submission.date);
        let mut rows = joined("tr", &[name, score, date, cells.collect::<String>()]);
        if self.score(student) == 0 {
            let reasons = escaped(&self.reasons(student).join(" "));
            let columns = self.lesson.steps.len() + 2;
            rows += &format!(
                r#"<tr><td></td><td class="reason" colspan="{columns}">{reasons}</td></tr>"#
            );
        }
        rows
    }

    fn to_teach_again(&self) -> String {
        let stumbles = self.stumbles();
        if stumbles.is_empty() {
            return text("p.card", &tr!("Nobody fails a step that they have begun."));
        }
        let cards = stumbles.iter().take(MAX_STUMBLES).enumerate();
        cards.map(|(rank, stumble)| self.stumble(stumble, rank < 3)).collect()
    }

    fn stumble(&self, stumble: &Stumble, open: bool) -> String {
        let summary = [
            text("span.count", &stumble.count_text()),
            text("b", &stumble.example.title()),
            text("span.weak", &stumble.step.heading()),
        ];
        let Some(first) = stumble.students.first() else { return String::new() };
        let code = first.changed(&self.lesson, &stumble.step.file).map(student::changes);
        let names = stumble.students.iter().map(|student| text("bdi", student.name()));
        let failure = stumble.example.failure.iter();
        let parts = [
            joined("summary", &summary),
            wrapped("p.weak", &names.collect::<Vec<_>>().join(", ")),
            text("h3", &tr!("An example, from {name}", name = first.name())),
            failure.map(|failure| html::failure(failure, &self.lesson.mode.manifest)).collect(),
            joined("details", &[text("summary", &tr!("Their code")), code.unwrap_or_default()]),
        ];
        format!(
            r#"<details class="card"{}>{}</details>"#,
            if open { " open" } else { "" },
            parts.concat()
        )
    }

    fn not_marked(&self) -> String {
        let (notable, others): (Vec<&Unmarked>, Vec<_>) =
            self.unmarked.iter().partition(|file| file.is_notable());
        let card = |file: &Unmarked| {
            joined("div.card", &[text("b", &file.title()), text("p", &file.reason)])
        };
        let mut parts: Vec<String> = notable.into_iter().map(card).collect();
        if !others.is_empty() {
            let summary = tr!("Files that are no hand-ins: {count}", count = others.len());
            let item = |file: &Unmarked| text("li", &format!("{}. {}", file.title(), file.reason));
            let files: String = others.into_iter().map(item).collect();
            parts.push(joined("details.card", &[text("summary", &summary), wrapped("ul", &files)]));
        }
        parts.concat()
    }
}

fn section(heading: &str, content: &str) -> String {
    if content.is_empty() {
        String::new()
    } else {
        joined("section", &[text("h2", heading), content.to_owned()])
    }
}

fn badge(sign: Sign) -> String {
    let class = match sign {
        Sign::Passed | Sign::Reference => "passed",
        Sign::Failed => "failed",
        Sign::Error => "error",
        Sign::Borrowed => "borrowed",
        Sign::NotBegun => "",
        Sign::Skipped => "skipped",
    };
    text(&format!("span.mark {class}"), sign.symbol())
}
