//! One student's part of the report.

use super::badge;
use crate::classroom::marking::{Marks, StepMark, Student};
use crate::lesson::print::html::{self, coloured, joined, text, wrapped};
use crate::lesson::{Entry, Step};
use crate::tr;
use crate::workspace::{DiffLine, LineChange, diff};

/// A huge hand-in must not make the page too heavy to open.
const MAX_LINES: usize = 400;
const MAX_LINE_LENGTH: usize = 400;
const MAX_ANSWER_LENGTH: usize = 4_000;

pub(super) fn section(marks: &Marks, row: usize, student: &Student) -> String {
    let lesson = &marks.lesson;
    let summary = [
        wrapped("b", &text("bdi", student.name())),
        text("span", &marks.score_text(student)),
        text("span.weak", &marks.notes(student).join(" ")),
    ];
    // A link to something inside closed details opens them.
    let mut parts = vec![joined("summary", &summary), format!(r#"<a id="s{row}"></a>"#)];
    parts.push(text("p.weak", &student.facts(lesson)));
    for (column, (step, mark)) in lesson.steps.iter().zip(&student.steps).enumerate() {
        if mark.has_content(student, step) {
            let content = attempt(marks, student, step, mark);
            parts.push(format!(r#"<div class="attempt" id="s{row}-{column}">{content}</div>"#));
        }
    }
    if let Some(texts) = student.changed(lesson, &lesson.helpers.name) {
        parts.push(joined("div.attempt", &[text("h3", &lesson.helpers.name), changes(texts)]));
    }
    joined("details.card", &parts)
}

fn attempt(marks: &Marks, student: &Student, step: &Step, mark: &StepMark) -> String {
    let progress = student.progress(step);
    let heading = [
        badge(marks.sign(student, step, mark)),
        text("span", &step.heading()),
        text("span.weak", &mark.facts(step, progress)),
    ];
    let mut parts = vec![joined("h3", &heading)];
    for (question, answer) in progress.answers(step) {
        parts.extend([
            text("p.weak", question),
            text("blockquote", &cut(answer, MAX_ANSWER_LENGTH)),
        ]);
    }
    parts.extend(student.changed(&marks.lesson, &step.file).map(changes));
    if let Some((check, failure)) = mark.report.failures().next().filter(|_| mark.is_tried()) {
        parts.extend([
            text("b", &check.title()),
            html::failure(failure, &marks.lesson.mode.manifest),
        ]);
    }
    let (entries, note) = student.questions(step);
    parts.extend((!entries.is_empty()).then(|| text("h4", &tr!("Questions to the assistant"))));
    parts.extend(note.map(|note| text("p.weak", &note)));
    parts.extend(entries.into_iter().map(question));
    parts.concat()
}

fn question(entry: &Entry) -> String {
    let said = |tag: &str, words: &str| text(tag, &cut(words, MAX_ANSWER_LENGTH));
    let mut parts = vec![wrapped("p", &said("b", &entry.question))];
    parts.extend((!entry.answer.is_empty()).then(|| said("blockquote", &entry.answer)));
    parts.extend(entry.remarks().map(|remark| said("p.weak", &remark)));
    if let Some(change) = &entry.change {
        let effects = change.effects().map(|(_, line)| line + "\n");
        parts.extend([
            changes((change.before.clone(), &change.after)),
            said("blockquote", &format!("{}\n{}", change.score(), effects.collect::<String>())),
            said("p", &change.outcome()),
        ]);
    }
    parts.concat()
}

pub(super) fn changes((starter, own): (String, &str)) -> String {
    let lines = diff(&starter, own);
    let line = |line: &DiffLine| {
        let tag = match line.change {
            LineChange::Same => "span",
            LineChange::Removed => "del",
            LineChange::Added => "ins",
        };
        wrapped(tag, &coloured(&cut(&line.text, MAX_LINE_LENGTH)))
    };
    let mut markup: String = lines.iter().take(MAX_LINES).map(line).collect();
    if lines.len() > MAX_LINES {
        markup += &text("span.weak", &tr!("The rest of this long file is not shown."));
    }
    wrapped("pre.diff", &markup)
}

fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text.split_at(end).0),
        None => text.to_owned(),
    }
}
