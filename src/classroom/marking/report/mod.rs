//! `report.html`: the class at a glance, what to teach again, and everybody's work.

mod student;

use maud::{Markup, html};

use super::{CommonFailure, Marks, Sign, Student, Unmarked};
use crate::lesson::print::html::{failure, page};
use crate::tr;

const MAX_COMMON_FAILURES: usize = 8;
const MAX_OPEN_COMMON_FAILURES: usize = 3;

impl Marks {
    /// One page that needs no other file. Whatever students wrote stays text in it.
    pub fn report(&self) -> String {
        let title = tr!("{lesson}: class report", lesson = self.lesson.title);
        let method = tr!(
            "The checks were run afresh on every script, with seed {seed}. Answers, hints and borrowed steps are as the students' own files state them.",
            seed = self.seed
        );
        let body = self.lesson.translations.during(|| {
            html! {
                h1 { (title) }
                p.lead { (method) }
                @if let Some(remark) = &self.remark { p.card { (remark) } }
                (self.figures())
                section { h2 { (tr!("Students by steps")) } (self.grid()) }
                section { h2 { (tr!("What to teach again")) } (self.to_teach_again()) }
                @if !self.unmarked.is_empty() {
                    section { h2 { (tr!("Not marked")) } (self.not_marked()) }
                }
                @if !self.students.is_empty() {
                    section {
                        h2 { (tr!("Each student's work")) }
                        @for (row, student) in self.students.iter().enumerate() {
                            (student::section(self, row, student))
                        }
                    }
                }
            }
        });
        page("report", &title, body)
    }

    fn figures(&self) -> Markup {
        let out_of = self.scheme.route.len();
        let finished = self.students.iter().filter(|it| self.score(it) == out_of).count();
        let figures = [
            (self.students.len().to_string(), tr!("Hand-ins marked")),
            (format!("{} / {out_of}", self.median()), tr!("Steps passed (median)")),
            (finished.to_string(), tr!("Passed every step")),
            (self.unmarked.len().to_string(), tr!("Not marked")),
        ];
        html! {
            div.figures {
                @for (figure, label) in figures { div.card { b { (figure) } span.weak { (label) } } }
            }
        }
    }

    fn grid(&self) -> Markup {
        let steps = &self.lesson.steps;
        html! {
            div.card {
                div.scroll { table.grid {
                    thead { tr {
                        th { (tr!("Name")) } th { (tr!("Passed")) } th { (tr!("Date")) }
                        @for step in steps {
                            th.extension[step.number.is_none()] title=(step.heading()) { span { (step.key()) } }
                        }
                    } }
                    tbody {
                        @for (row, student) in self.students.iter().enumerate() { (self.grid_row(row, student)) }
                    }
                    tfoot { tr {
                        td { (tr!("Students who passed")) } td {} td {}
                        @for step in 0..steps.len() { td { (self.passes_of(step)) } }
                    } }
                } }
                div.key { @for sign in Sign::ALL { span { (badge(sign)) " " (sign.meaning()) } } }
            }
        }
    }

    fn grid_row(&self, row: usize, student: &Student) -> Markup {
        let steps = &self.lesson.steps;
        html! {
            tr {
                th { a href={ "#s" (row) } { bdi { (student.name()) } } }
                td.score { (self.score_text(student)) }
                td.date { (student.submission.date) }
                @for (column, (step, mark)) in steps.iter().zip(&student.steps).enumerate() {
                    @let sign = self.sign(student, step, mark);
                    td {
                        a href={ "#s" (row) @if mark.has_content(student, step) { "-" (column) } }
                            title={ (step.heading()) ": " (sign.meaning()) } { (badge(sign)) }
                    }
                }
            }
            @if self.score(student) == 0 {
                tr { td {} td.reason colspan=(steps.len() + 2) { (self.reasons(student).join(" ")) } }
            }
        }
    }

    fn to_teach_again(&self) -> Markup {
        let common_failures = self.common_failures();
        html! {
            @if common_failures.is_empty() { p.card { (tr!("Nobody fails a step that they have begun.")) } }
            @for (rank, common_failure) in common_failures.iter().take(MAX_COMMON_FAILURES).enumerate() {
                details.card open[rank < MAX_OPEN_COMMON_FAILURES] { (self.common_failure(common_failure)) }
            }
        }
    }

    fn common_failure(&self, common_failure: &CommonFailure) -> Markup {
        let first = common_failure.students[0];
        html! {
            summary {
                span.count { (common_failure.count_text()) }
                b { (common_failure.example.title()) }
                span.weak { (common_failure.step.heading()) }
            }
            p.weak {
                @for (place, student) in common_failure.students.iter().enumerate() {
                    @if place > 0 { ", " }
                    bdi { (student.name()) }
                }
            }
            h3 { (tr!("An example, from {name}", name = first.name())) }
            @if let Some(example) = &common_failure.example.failure {
                (failure(example, &self.lesson.mode.manifest))
            }
            @if let Some((starter, own)) = first.changed(&self.lesson, &common_failure.step.file) {
                details { summary { (tr!("Their code")) } (student::changes(&starter, own)) }
            }
        }
    }

    fn not_marked(&self) -> Markup {
        let (notable, others): (Vec<&Unmarked>, Vec<_>) =
            self.unmarked.iter().partition(|file| file.is_notable());
        html! {
            @for file in notable { div.card { b { (file.title()) } p { (file.reason) } } }
            @if !others.is_empty() {
                details.card {
                    summary {
                        (tr!("{count} file that is no hand-in" | "{count} files that are no hand-ins", count = others.len()))
                    }
                    ul { @for file in others { li { (file.title()) ". " (file.reason) } } }
                }
            }
        }
    }
}

fn badge(sign: Sign) -> Markup {
    let class = match sign {
        Sign::Passed | Sign::Reference => "passed",
        Sign::Failed => "failed",
        Sign::Error => "error",
        Sign::Borrowed => "borrowed",
        Sign::NotBegun => "",
        Sign::Skipped => "skipped",
    };
    html! { span.mark.(class) { (sign.symbol()) } }
}
