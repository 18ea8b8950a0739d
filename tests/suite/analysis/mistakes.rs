//! Beginners' mistakes get the right line, their cause and a way on, and every edit mends.
//!
//! A file in `tests/cases/mistakes/tables` is a right solution of the step in its name, or a whole
//! game, and below `----` one mistake a row: `old ¦ new ¦ what is said ¦ code on its line`.
//! What is said are parts of the message and the hint, joined by ` … `. Without the last column,
//! the line is the first that has changed. A `-` there means the whole file.

use std::collections::BTreeSet;
use std::fs;

use lifelab::analysis::tokens::tokenise;
use lifelab::base::{Diagnostic, Rng, Source, render};
use lifelab::lesson::{Lesson, MAIN_LESSON, Work, in_parallel};
use lifelab::workspace::Workspace;

use crate::common::repository;
use crate::script::{mistakes, source};

/// The whole files in `tests/cases/mistakes/steps`, with the line and what is said.
const FILES: [(&str, usize, &str); 12] = [
    ("00_cyrillic_letter", 8, "another alphabet … `count`"),
    ("00_if_value_dropped", 11, "thrown away … { return true }"),
    ("00_shadow_let", 5, "second `count` … { count = count + 1; }"),
    ("01_french_guillemets", 1, "straight double quotes … { \"start\" }"),
    ("01_single_equals_result", 10, "needs `==` … phase == \"running\""),
    ("02_acute_accents", 8, "back-ticks … push(`${x},${y}`)"),
    ("02_let_field", 3, "`let` only makes … `game.energy = MAX_ENERGY;`"),
    ("02_no_dollar", 8, "`${…}` around each value … push(`${x},${y}`)"),
    ("02_top_level_let", 9, "outside all functions … `game.placed`"),
    ("03_missing_row_comma", 4, "`,` is missing … `[1,1],`"),
    ("04_python_enumerate", 3, "round brackets … for (row, dy) in rows {"),
    ("09_call_without_brackets", 2, "is a function … game.clear_marks();"),
];

/// A file may repeat its mistake, and one habit may hide another.
const MAX_ROUNDS: usize = 4;

struct Case {
    name: String,
    /// The step that the text is a solution of. Without one, it is a whole game.
    step: Option<String>,
    text: String,
    /// The text without the mistake, if that is known.
    right: Option<String>,
    line: usize,
    says: String,
}

fn step_of(name: &str) -> Option<String> {
    name.split(['_', '.']).next()?.parse::<u32>().ok().map(|number| number.to_string())
}

fn cases() -> Vec<Case> {
    let read = |path: String| fs::read_to_string(repository(&path)).unwrap();
    let mut cases = Vec::from(FILES.map(|(name, line, says)| Case {
        name: name.into(),
        step: step_of(name),
        text: read(format!("tests/cases/mistakes/steps/{name}.rhai")),
        right: None,
        line,
        says: says.into(),
    }));
    for entry in fs::read_dir(repository("tests/cases/mistakes/tables")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let table = read(format!("tests/cases/mistakes/tables/{name}"));
        let (right, rows) = table.split_once("----\n").unwrap();
        cases.extend(rows.lines().map(|row| case(&name, right, row)));
    }
    cases
}

fn case(table: &str, right: &str, row: &str) -> Case {
    let columns: Vec<_> = row.split(" ¦ ").map(|column| column.replace("\\n", "\n")).collect();
    let text = right.replacen(&columns[0], &columns[1], 1);
    assert_ne!(text, right, "{row}");
    let line_at = |offset| text.as_bytes()[..offset].iter().filter(|it| **it == b'\n').count() + 1;
    let line = match columns.get(3).map(String::as_str) {
        Some("-") => 0,
        Some(code) => line_at(text.find(code).unwrap_or_else(|| panic!("{row}"))),
        None => line_at(text.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count()),
    };
    let (name, says) = (format!("{table}: {row}"), columns[2].clone());
    Case { name, step: step_of(table), text, right: Some(right.into()), line, says }
}

/// What a student is shown: the error that stops a check, and the warnings about other lines.
fn shown(lesson: &Lesson, step: Option<&str>, text: &str) -> Vec<Diagnostic> {
    if let Err(problem) = lifelab::script::parse(&source(text)) {
        return vec![problem];
    }
    let mut problems = match step {
        None => mistakes::problems(&source(text)),
        Some(step) => {
            let step = lesson.find(step).unwrap();
            let mut work = Work::load(&Workspace::in_memory(), lesson);
            work.set(&step.file, text);
            let sources = lesson.sources(&work, step);
            let mut problems = lifelab::analysis::lint(&sources, &lifelab::check::environment());
            let report = lesson.job(step, &work).without_shrinking().run();
            problems.extend(report.failures().find_map(|(_, failure)| failure.problem.clone()));
            problems
        }
    };
    problems.reverse();
    let mut lines = BTreeSet::new();
    problems.retain(|problem| lines.insert((problem.file.clone(), problem.line)));
    problems.sort_by_key(|problem| problem.line);
    problems
}

fn has_edits(problem: &Diagnostic) -> bool {
    problem.suggestion.as_ref().is_some_and(|suggestion| !suggestion.edits.is_empty())
}

fn origins(problem: &Diagnostic) -> Vec<String> {
    let edits = problem.suggestion.iter().flat_map(|suggestion| &suggestion.edits);
    let places = edits.filter_map(|edit| edit.origin);
    places.map(|place| format!("{}:{}", place.file().replace('\\', "/"), place.line())).collect()
}

/// Applies the edits of a problem, and of those that it has hidden, until nothing is said.
fn mend(
    text: &str,
    problem: &Diagnostic,
    right: Option<&str>,
    problems_of: impl Fn(&str) -> Vec<Diagnostic>,
) -> Result<(), String> {
    let (mut text, mut problem) = (text.to_owned(), problem.clone());
    for _ in 0..MAX_ROUNDS {
        text = problem.mended(&text);
        if right.is_some_and(|right| right.split_whitespace().eq(text.split_whitespace())) {
            return Ok(());
        }
        let left = problems_of(&text);
        let stays = |it: &Diagnostic| (it.line, &it.message) == (problem.line, &problem.message);
        match left.iter().find(|it| has_edits(it)) {
            _ if left.is_empty() => return Ok(()),
            Some(next) if !left.iter().any(stays) => problem = next.clone(),
            _ => return Err(format!("its edit leaves\n{}", render(&left[0], false))),
        }
    }
    Err("its edits do not come to an end".into())
}

/// Where the edits of the right explanation come from, or what is wrong.
fn judge(lesson: &Lesson, case: &Case) -> Result<Vec<String>, String> {
    let problems_of = |text: &str| shown(lesson, case.step.as_deref(), text);
    let problems = problems_of(&case.text);
    let said: String = problems.iter().map(|problem| render(problem, false)).collect();
    let fail = |reason: String| format!("{}\n{reason}, of:\n{said}", case.name);
    let on_line = problems.iter().find(|problem| problem.line == case.line);
    let problem = on_line.ok_or_else(|| fail(format!("nothing is on line {}", case.line)))?;
    let hint = problem.hint.as_ref().ok_or_else(|| fail("there is no hint".into()))?;
    let words = format!("{} {hint}", problem.message);
    if let Some(part) = case.says.split(" … ").find(|part| !words.contains(part)) {
        return Err(fail(format!("{part:?} is not said")));
    }
    if has_edits(problem) {
        mend(&case.text, problem, case.right.as_deref(), problems_of).map_err(fail)?;
    }
    Ok(origins(problem))
}

/// Each line of the program that suggests an edit, as `file:line`.
fn lines_with_edits() -> BTreeSet<String> {
    let root = Workspace::on_disk(repository(""));
    let paths = root.list("src/analysis").into_iter().chain(["src/script/runtime_error.rs".into()]);
    let files: Vec<_> = paths.map(|path| (root.read(&path).unwrap().unwrap(), path)).collect();
    let mut calls = [".write(", ".edit(", ".insert(", ".guess("].map(String::from).to_vec();
    // A function that passes its caller on counts where it is called, and not where it edits.
    for (code, _) in &files {
        let names = code.split("#[track_caller]").skip(1).filter_map(|it| it.split_once("fn "));
        calls.extend(names.filter_map(|(_, rest)| Some(format!("{}(", rest.split_once('(')?.0))));
    }
    let mut lines = BTreeSet::new();
    for (code, path) in &files {
        let mut end_of_passing = None;
        for (line, number) in
            code.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with("//"))
        {
            if let Some(indent) = line.strip_suffix("#[track_caller]") {
                end_of_passing = Some(format!("{indent}}}"));
            } else if end_of_passing.as_deref() == Some(line) {
                end_of_passing = None;
            } else if end_of_passing.is_none() && calls.iter().any(|call| line.contains(call)) {
                lines.insert(format!("{path}:{number}"));
            }
        }
    }
    lines
}

#[test]
fn each_mistake_is_explained_and_every_kind_of_edit_mends_one() {
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let mut verdicts = in_parallel(&cases(), |case| judge(&lesson, case));
    for (_, script) in mistakes::cases() {
        let problems_of = |text: &str| mistakes::problems(&Source::new(&script.name, text));
        for problem in problems_of(&script.text).iter().filter(|problem| has_edits(problem)) {
            let mended = mend(&script.text, problem, None, problems_of).map(|()| origins(problem));
            verdicts.push(mended.map_err(|reason| format!("{}: {reason}", script.name)));
        }
    }
    let mut untried = lines_with_edits();
    assert!(untried.len() > 100, "{untried:?}");
    untried.retain(|line| !verdicts.iter().flatten().flatten().any(|tried| tried == line));
    let wrong: Vec<_> = verdicts.into_iter().filter_map(Result::err).collect();
    assert!(
        wrong.is_empty() && untried.is_empty(),
        "{}\n{} are wrong. No case mends with the edits of {untried:#?}",
        wrong.join("\n"),
        wrong.len()
    );
}

#[test]
fn the_tables_start_from_scripts_without_a_mistake() {
    let lesson = Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let rights = cases().into_iter().filter_map(|case| Some((case.step, case.right?)));
    for (step, right) in rights.collect::<BTreeSet<_>>() {
        assert_eq!(shown(&lesson, step.as_deref(), &right), [], "{right}");
    }
}

#[test]
fn no_slip_of_one_token_makes_an_explanation_panic() {
    let rights: BTreeSet<_> = cases().into_iter().filter_map(|case| case.right).collect();
    let (mut texts, mut chance) = (Vec::new(), Rng::new(1));
    for right in &rights {
        let tokens = tokenise(right);
        for token in &tokens {
            let other = tokens[chance.between(0, tokens.len() as i64 - 1) as usize].text;
            let (before, after) = (&right[..token.start], &right[token.end()..]);
            texts.push(format!("{before}{}{after}", ["", other][texts.len() % 2]));
        }
    }
    let counts = in_parallel(&texts, |text| mistakes::problems(&source(text)).len());
    assert!(counts.iter().filter(|count| **count > 0).count() > texts.len() / 2);
}
