//! Gradescope's `results.json`.

use serde_json::json;

use super::{CheckRun, Section, SectionKind, text};
use crate::classroom::marking::FoundWork;
use crate::lesson::print::failure_as_text;
use crate::lesson::{CheckResult, Progress, Work, in_parallel};
use crate::tr;

/// The results for the files that one student has uploaded.
pub(in crate::cli) fn results_of(found: &FoundWork, seed: u64) -> String {
    found.lesson.translations.activate();
    let unmarked = found.unmarked.iter();
    let mut notes: Vec<String> = unmarked
        .map(|it| tr!("Not marked: {file}. {reason}", file = it.place, reason = it.reason))
        .collect();
    notes.extend(found.wrong_lesson());
    let Some(submission) = found.submissions.first() else {
        notes.insert(0, tr!("No work was found. Upload the .lifelab file that \"Hand in\" saves."));
        let output = notes.join("\n");
        return format!("{:#}", json!({ "score": 0, "output": output, "output_format": "text" }));
    };
    notes.splice(0..0, submission.notes.iter().cloned());
    let checked = check(found, &submission.work, seed);
    let practice = (seed != 0).then(|| check(found, &submission.work, 0));
    results(&checked, practice.as_ref(), &notes)
}

fn check(found: &FoundWork, work: &Work, seed: u64) -> CheckRun {
    let FoundWork { lesson, scheme, .. } = found;
    let reports = in_parallel(&lesson.steps, |step| lesson.job(step, work).with_seed(seed).run());
    let results = lesson.steps.iter().zip(reports).collect();
    CheckRun::of_lesson(lesson, scheme, work, &Progress::default(), results)
}

/// A step is one test worth one point, so that the most a student can get does not depend on
/// whether their script loads. Extensions are worth none.
///
/// `practice` has the results under the seed that students know, if `checked` is under another.
/// Then they read only of those, and see their points when the teacher publishes them.
pub(super) fn results(checked: &CheckRun, practice: Option<&CheckRun>, notes: &[String]) -> String {
    let worth = |section: &Section| usize::from(section.kind != SectionKind::Extension);
    let score = |section: &Section| worth(section) * usize::from(section.passed());
    let test = |section: &Section| {
        json!({
            "name": section.title,
            "score": score(section),
            "max_score": worth(section),
            "status": if section.passed() { "passed" } else { "failed" },
            "output": list_of_checks(checked, section, practice.is_none()),
            "output_format": "text",
            "visibility": if practice.is_none() { "visible" } else { "after_published" },
        })
    };
    let mut output = notes.to_vec();
    if !checked.sections.iter().any(|section| section.is_begun) {
        output.push(tr!("No step of the lesson {lesson} is begun.", lesson = checked.name));
    }
    output.push(practice.map_or_else(|| text::total(checked), practice_report));
    let sum = || checked.sections.iter().map(score).sum();
    let results = json!({
        "score": checked.mark.map_or_else(sum, |mark| mark.passed),
        "output": output.join("\n"),
        "output_format": "text",
        "tests": shown(checked).map(test).collect::<Vec<_>>(),
    });
    format!("{results:#}")
}

fn practice_report(practice: &CheckRun) -> String {
    let mut parts = vec![
        text::total(practice),
        tr!(
            "These are the checks that you see in lifelab. Your points come from the same checks on other boards."
        ),
    ];
    for section in shown(practice).filter(|section| section.is_begun && !section.passed()) {
        parts.push(format!("\n{}\n{}", section.title, list_of_checks(practice, section, true)));
    }
    parts.join("\n")
}

fn shown(checked: &CheckRun) -> impl Iterator<Item = &Section> {
    checked.sections.iter().filter(|section| !checked.is_left_out(section))
}

fn list_of_checks(checked: &CheckRun, section: &Section, explains: bool) -> String {
    let check = |check: &CheckResult| match &check.failure {
        None => format!("✔ {}", check.title()),
        Some(_) if !explains => format!("✖ {}", check.title()),
        Some(failure) => {
            let details = failure_as_text(failure, &checked.mode.manifest, false);
            format!("✖ {}\n{details}\n", check.title())
        }
    };
    section.report.checks.iter().map(check).collect::<Vec<_>>().join("\n")
}
