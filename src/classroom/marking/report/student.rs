//! One student's part of the report.

use maud::{Markup, html};
use similar::ChangeTag;

use super::badge;
use crate::classroom::Creation;
use crate::classroom::feedback::{Assessment, Feedback};
use crate::classroom::marking::{Marks, StepMark, Student};
use crate::lesson::print::html::{coloured, failure};
use crate::lesson::{JournalEntry, Step};
use crate::tr;
use crate::workspace::diff;

/// A huge hand-in must not make the page too heavy to open.
const MAX_FILES: usize = 30;
const MAX_LINES: usize = 400;
const MAX_LINE_LENGTH: usize = 400;
const MAX_ANSWER_LENGTH: usize = 4_000;

pub(super) fn section(marks: &Marks, row: usize, student: &Student) -> Markup {
    let (lesson, feedback) = (&marks.lesson, student.feedback(&marks.gradebook));
    let of_lesson = feedback.assessment(&lesson.name, &lesson.title, Some(marks.mark(student)));
    html! {
        details.card {
            summary {
                b { bdi { (student.name()) } }
                span { (marks.score_text(student)) }
                @if let Some(total) = of_lesson.total() { span { (tr!("{total} of 100 points", total)) } }
                span.weak { (marks.notes(student).join(" ")) }
            }
            // A link to something inside closed details opens them.
            a id={ "s" (row) } {}
            p.weak { (student.facts(lesson)) }
            (rubric(&of_lesson))
            @for (column, (step, mark)) in lesson.steps.iter().zip(&student.steps).enumerate() {
                @if mark.has_content(student, step) {
                    div.attempt id={ "s" (row) "-" (column) } { (attempt(marks, student, step, mark)) }
                }
            }
            @if let Some((starter, own)) = student.changed(lesson, &lesson.helpers.name) {
                div.attempt { h3 { (lesson.helpers.name) } (changes(&starter, own)) }
            }
            @for creation in student.submission.creations.iter() {
                div.attempt { (own_work(creation, feedback)) }
            }
            (comments(feedback))
        }
    }
}

fn rubric(marks: &Assessment) -> Markup {
    html! {
        @if marks.is_begun() {
            ul { @for (title, figure) in marks.rows() { li { (title) ": " b { (figure) } } } }
            @if !marks.remark.is_empty() { blockquote { (marks.remark) } }
        }
    }
}

fn own_work(creation: &Creation, feedback: &Feedback) -> Markup {
    html! {
        h3 { bdi { (creation.heading()) } }
        (rubric(&feedback.assessment(&creation.path, &creation.title, None)))
        @for (path, original, text) in creation.own_files().take(MAX_FILES) {
            details { summary { (path) } (changes(&original, text)) }
        }
        @if creation.own_files().count() > MAX_FILES { p.weak { (tr!("Its other files are not shown.")) } }
    }
}

fn comments(feedback: &Feedback) -> Markup {
    let comments = feedback.comments();
    html! {
        @if !comments.is_empty() {
            div.attempt {
                h3 { (tr!("The teacher's comments")) }
                @for comment in comments.values() {
                    p.weak { (comment.place()) @if let Some(line) = &comment.line { ": " code { (line.code()) } } }
                    blockquote { (comment.text) }
                }
            }
        }
    }
}

fn attempt(marks: &Marks, student: &Student, step: &Step, mark: &StepMark) -> Markup {
    let progress = student.progress(step);
    let (entries, note) = student.questions(step);
    html! {
        h3 {
            (badge(marks.sign(student, step, mark)))
            span { (step.heading()) }
            span.weak { (mark.facts(step, progress)) }
        }
        @for (question, answer) in progress.answers(step) {
            p.weak { (question) }
            blockquote { (cut(answer, MAX_ANSWER_LENGTH)) }
        }
        @if let Some((starter, own)) = student.changed(&marks.lesson, &step.file) {
            (changes(&starter, own))
        }
        @if let Some((check, first)) = mark.report.failures().next().filter(|_| mark.is_tried()) {
            b { (check.title()) }
            (failure(first, &marks.lesson.mode.manifest))
        }
        @if !entries.is_empty() { h4 { (tr!("Questions to the assistant")) } }
        @if let Some(note) = note { p.weak { (note) } }
        @for entry in entries { (question(entry)) }
    }
}

fn question(entry: &JournalEntry) -> Markup {
    let short = |words: &str| cut(words, MAX_ANSWER_LENGTH);
    html! {
        p { b { (short(&entry.question)) } }
        @if !entry.answer.is_empty() { blockquote { (short(&entry.answer)) } }
        @for remark in entry.remarks() { p.weak { (short(&remark)) } }
        @if let Some(change) = &entry.change {
            @let effects: String = change.effects().map(|(_, line)| line + "\n").collect();
            (changes(&change.before, &change.after))
            blockquote { (change.score()) "\n" (short(&effects)) }
            p { (short(&change.outcome())) }
        }
    }
}

pub(super) fn changes(before: &str, after: &str) -> Markup {
    let lines = diff(before, after);
    html! {
        pre.diff {
            @for line in lines.iter().take(MAX_LINES) {
                @let code = coloured(&cut(line.value(), MAX_LINE_LENGTH));
                @match line.tag() {
                    ChangeTag::Equal => span { (code) },
                    ChangeTag::Delete => del { (code) },
                    ChangeTag::Insert => ins { (code) },
                }
            }
            @if lines.len() > MAX_LINES {
                span.weak { (tr!("The rest of this long file is not shown.")) }
            }
        }
    }
}

fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text.split_at(end).0),
        None => text.to_owned(),
    }
}
