//! Finds mistakes without running anything: syntax errors, and warnings about code that parses.
//!
//! A wrong warning costs a beginner more than a missing one, so each speaks only when it is sure.

mod changes;
mod comparisons;
mod names;
mod slips;

use std::collections::BTreeSet;

use super::explain::{Advice, Code, Known};
use super::{engine, watchdog};
use crate::base::{Diagnostic, Severity, Source};

/// Asks whether a mistake starts at one token.
type Lint = fn(&Code, usize, &Known) -> Option<Advice>;

const LINTS: [Lint; 11] = [
    names::hook,
    names::call,
    names::field,
    comparisons::state,
    comparisons::phase,
    comparisons::kinds,
    changes::lost,
    changes::copied_map,
    slips::idle_comparison,
    slips::value_in_quotes,
    slips::operator,
];

/// More would hide the first, which is the one to mend.
const MAX_WARNINGS_A_FILE: usize = 20;
/// About a thousand lines. The rest of a longer file gets no warnings, so that typing stays quick.
const MAX_TOKENS: usize = 10_000;

/// The problems of files that run together: the errors first, then file by file and line by line.
pub fn review(sources: &[Source]) -> Vec<Diagnostic> {
    let known =
        Known::of(sources.iter().filter(|source| source.text.len() <= engine::MAX_FILE_LENGTH));
    let of_file = |source: &Source| match engine::parse(source) {
        Ok(ast) => known
            .files
            .iter()
            .find(|code| std::ptr::eq(code.source, source))
            .map_or_else(Vec::new, |code| warnings(code, &ast, &known)),
        Err(problem) => vec![problem],
    };
    let mut problems: Vec<_> = watchdog::with_room(|| sources.iter().flat_map(of_file).collect());
    problems.sort_by_key(|problem| problem.severity == Severity::Warning);
    problems
}

fn warnings<'a>(code: &Code<'a>, ast: &rhai::AST, known: &Known<'a>) -> Vec<Diagnostic> {
    let unknown = names::unknown_variables(code, ast, known);
    let mut named = BTreeSet::new();
    let at_token = |at: usize| match unknown.contains(&at) {
        true => named
            .insert(code.text(at))
            .then(|| super::explain::names::unknown_variable(code, at, known)),
        // What follows a name that does not exist, as in `console.log`, is part of that mistake.
        false if code.before(at) == "." && unknown.contains(&code.start_of_chain(at)) => None,
        false => LINTS.iter().find_map(|lint| lint(code, at, known)),
    };
    code.indices()
        .take(MAX_TOKENS)
        .filter_map(at_token)
        .take(MAX_WARNINGS_A_FILE)
        .map(|advice| advice.warning(code))
        .collect()
}
