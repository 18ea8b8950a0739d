//! Makes a change of the code in an answer, and tries it on a copy of the student's work.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::answer::{AnswerPart, parts};
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::{Diagnostic, Source};
use crate::lesson::{Change, CheckResult, Lesson, Report, Step, Work};
use crate::script;

/// An answer whose code is to be tried. It runs scripts, so a window leaves it to a runner.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub(super) answer: String,
    pub(super) subject: Arc<(Lesson, Step, Work)>,
}

impl Trial {
    /// `None` if the answer changes nothing. The error is code that does not parse.
    pub fn run(&self) -> Result<Option<Change>, Diagnostic> {
        let (lesson, step, work) = &*self.subject;
        let Some(code) = code_in(&self.answer) else { return Ok(None) };
        parse(&code)?;
        let before = work.text(&step.file).unwrap_or_default();
        let after = applied(&code, before);
        if functions(&code).is_empty() || after.trim() == before.trim() {
            return Ok(None);
        }
        parse(&after)?;
        let mut copy = work.clone();
        copy.set(&step.file, &after);
        let [old, new] = [work, &copy].map(|work| lesson.job(step, work).without_shrinking().run());
        Ok(Some(Change {
            before: before.to_owned(),
            after,
            mends: passing_only_in(&new, &old),
            breaks: passing_only_in(&old, &new),
            passed: new.passed(),
            checks: new.checks.len().max(old.checks.len()),
            ..Change::default()
        }))
    }
}

/// The last block with a function in it, as models like to quote the old code first.
fn code_in(answer: &str) -> Option<String> {
    let blocks = parts(answer).into_iter().filter_map(|part| match part {
        AnswerPart::Code(code) => Some(code),
        AnswerPart::Words(_) => None,
    });
    let code = blocks.max_by_key(|code| code.contains("fn "))?;
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let common = code.lines().filter(|line| !line.trim().is_empty()).map(indent).min()?;
    let lines = code.trim_end().lines().map(|line| line.get(common..).unwrap_or_default());
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}

fn parse(code: &str) -> Result<(), Diagnostic> {
    script::parse(&Source::new("change.rhai", code))
}

/// Code with only some of the file's functions replaces those, and leaves the others alone.
fn applied(code: &str, file: &str) -> String {
    let (new, old) = (functions(code), functions(file));
    let new_one = |name: &str| new.iter().find(|(other, _)| *other == name);
    if old.iter().all(|(name, _)| new_one(name).is_some()) || parse(file).is_err() {
        return code.to_owned();
    }
    let (mut result, mut rest) = (file.to_owned(), code.to_owned());
    for (name, place) in old.iter().rev() {
        if let Some(text) = new_one(name).and_then(|(_, range)| code.get(range.clone())) {
            result.replace_range(place.clone(), text);
            rest = rest.replacen(text, "", 1);
        }
    }
    if tokenise(&rest).iter().all(|token| token.kind == Kind::Comment) {
        return result;
    }
    format!("{}\n\n{}\n", result.trim_end(), rest.trim())
}

/// The name and the place of each function.
fn functions(code: &str) -> Vec<(&str, Range<usize>)> {
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    let (mut start, mut name, mut before) = (None, None, "");
    for token in tokenise(code) {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Keyword if ["private", "fn"].contains(&token.text) => {
                start = start.or(Some(token.start))
            }
            _ if before == "fn" => name = Some(token.text),
            _ => {}
        }
        if depth == 0 && token.text == "}" {
            found.extend(name.take().zip(start.take().map(|start| start..token.end())));
        }
        before = token.text;
    }
    found
}

fn passing_only_in(one: &Report, other: &Report) -> Vec<String> {
    let passes = |check: &&CheckResult| check.failure.is_none();
    let passes_in_other = |name| other.checks.iter().filter(passes).any(|it| it.name == name);
    let only = one.checks.iter().filter(passes).filter(|it| !passes_in_other(it.name.as_str()));
    only.map(CheckResult::title).collect()
}
