//! Which step a script is for, whatever it has come to be called.

use std::sync::Arc;

use super::names::words;
use crate::analysis::tokens::tokenise;
use crate::classroom::HandIn;
use crate::lesson::step::EXTENSIONS;
use crate::lesson::{Lesson, Step};
use crate::mode::stem;
use crate::mode::tournament::Entrant;
use crate::workspace::path::{file_name, split};
use crate::workspace::people::one_line;

/// A script that could be one of a student's files for a lesson.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    /// Where the script was found.
    pub place: String,
    pub text: String,
    /// The path that it stands for in a workspace.
    pub target: String,
    pub is_step: bool,
    /// Whether it differs from the starter.
    pub is_begun: bool,
    pub evidence: Evidence,
    /// Higher for a later copy: the platform's version, the number in `NAME (2)`, and the date.
    pub recency: (u64, u64, Option<u64>),
}

/// What shows that a script is for a step, from the weakest sign to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Content,
    /// Its name, or that name with something added or in other case.
    Name,
    /// Its exact name in the lesson's folder, so it is the file that the student's app runs.
    Path,
}

/// The workspace that a script lies in, and the lesson that its folder is named after.
pub(super) fn workspace_of<'p, 'l>(
    path: &'p str,
    lessons: &'l [Arc<Lesson>],
) -> (&'p str, Option<&'l Arc<Lesson>>) {
    let mut folder = split(path).0;
    if file_name(folder) == EXTENSIONS {
        folder = split(folder).0;
    }
    let (above, name) = split(folder);
    match lessons.iter().find(|lesson| lesson.name.eq_ignore_ascii_case(name)) {
        Some(lesson) => (above, Some(lesson)),
        None => (folder, None),
    }
}

/// A script that holds the functions of several steps stands for each of them.
pub(super) fn claims(path: &str, text: &str, lessons: &[Arc<Lesson>]) -> Vec<Claim> {
    let lessons = workspace_of(path, lessons).1.map_or(lessons, std::slice::from_ref);
    let name = words(file_name(path));
    let is_called = |target: &str| {
        let own = words(stem(target));
        // An extension's name is a single word, which a name may also hold by chance.
        let start = if own.len() == 1 && own[0] != "helpers" { 1 } else { name.len() };
        !own.is_empty() && name.windows(own.len()).take(start).any(|part| part == own)
    };
    let claim = |lesson: &Lesson, target: &str, evidence| Claim {
        place: path.to_owned(),
        text: text.to_owned(),
        target: target.to_owned(),
        is_step: target != lesson.helpers.name,
        is_begun: !lesson.is_untouched(target, text),
        evidence,
        recency: (0, copy_number(&name, target), None),
    };
    let mut found = Vec::new();
    for lesson in lessons {
        for (target, _) in lesson.starters().filter(|(target, _)| is_called(target)) {
            let is_exact = format!("/{path}").ends_with(&format!("/{target}"));
            let evidence = if is_exact { Evidence::Path } else { Evidence::Name };
            found.push(claim(lesson, target, evidence));
        }
    }
    if found.is_empty() {
        let defined = functions_in(text);
        let is_defined = |offer: &String| defined.contains(&offer.split('(').next().unwrap_or(""));
        let is_solved = |step: &&Step| step.offers.iter().any(is_defined);
        for lesson in lessons {
            let steps = lesson.steps.iter().filter(is_solved);
            found.extend(steps.map(|step| claim(lesson, &step.file, Evidence::Content)));
        }
    }
    found
}

/// The 2 of `06_move_enemies (2).rhai` or `06_move_enemies-2.rhai`.
fn copy_number(name: &[String], target: &str) -> u64 {
    let own = words(stem(target));
    let added = name.iter().rev().take_while(|word| Some(*word) != own.last());
    added.filter_map(|word| word.parse().ok()).next().unwrap_or(0)
}

fn functions_in(script: &str) -> Vec<&str> {
    let tokens = tokenise(script);
    tokens.windows(2).filter(|pair| pair[0].text == "fn").map(|pair| pair[1].text).collect()
}

pub(super) fn is_bot(script: &str) -> bool {
    functions_in(script).contains(&"choose")
}

/// A student's only bot is called like the student.
pub(super) fn bots_of(student: &str, hand_in: &HandIn) -> Vec<Entrant> {
    let is_a_bot = |path: &&String| {
        path.starts_with("bots/") && path.ends_with(".rhai") && !stem(path).contains('.')
    };
    let paths: Vec<&String> = hand_in.files.keys().filter(is_a_bot).collect();
    let entrant = |path: &&String| {
        let name = match paths.len() {
            1 => student.to_owned(),
            _ => one_line(&format!("{student}: {}", stem(path))),
        };
        Some(Entrant { name, script: hand_in.text(path)? })
    };
    paths.iter().filter_map(entrant).collect()
}
