//! Finds mistakes without running anything: syntax errors, and warnings about code that parses.
//!
//! A wrong warning costs a beginner more than a missing one, so each speaks only when it is sure.

mod comparisons;
mod lost_changes;
mod names;
mod operators;
mod shadowing;
mod shares;
mod stored_maps;

use std::collections::BTreeSet;

use super::code::Code;
use super::reference::{Environment, Variable};
use super::symbols::Symbols;
use super::syntax::{MAX_FILE_LENGTH, parse};
use super::unresolved::variables;
use crate::base::{Diagnostic, Severity, Source};

/// Asks whether a mistake starts at one token.
type Lint = fn(&Code, usize, &Symbols) -> Option<Diagnostic>;

const LINTS: [Lint; 15] = [
    names::hook,
    shadowing::function,
    shadowing::constant,
    shares::out_of_range,
    names::call,
    names::field,
    comparisons::state,
    comparisons::phase,
    comparisons::kinds,
    lost_changes::lost,
    lost_changes::copied_map,
    stored_maps::changed_afterwards,
    operators::idle_comparison,
    operators::value_in_quotes,
    operators::operator,
];

/// More would hide the first, which is the one to mend.
const MAX_WARNINGS_A_FILE: usize = 20;
/// About a thousand lines. The rest of a longer file gets no warnings, so that typing stays quick.
const MAX_TOKENS: usize = 10_000;

/// The problems of files that run together: the errors first, then file by file and line by line.
pub fn lint(sources: &[Source], environment: &Environment) -> Vec<Diagnostic> {
    let readable = sources.iter().filter(|source| source.text.len() <= MAX_FILE_LENGTH);
    let known = Symbols::of(readable, environment);
    let of_file = |source: &Source| match parse(source, environment.free_variables) {
        Ok(free) => {
            let code = known.files.iter().find(|code| std::ptr::eq(code.source, source));
            code.map_or_else(Vec::new, |code| warnings(code, &free, &known))
        }
        Err(problem) => vec![problem],
    };
    let mut problems: Vec<_> = sources.iter().flat_map(of_file).collect();
    problems.sort_by_key(|problem| problem.severity == Severity::Warning);
    problems
}

fn warnings<'a>(code: &Code<'a>, free: &[Variable], known: &Symbols<'a>) -> Vec<Diagnostic> {
    let unknown = names::unknown_variables(code, free, known);
    let mut named = BTreeSet::new();
    let at_token = |at: usize| match unknown.contains(&at) {
        true => named.insert(code.text(at)).then(|| variables::unknown_variable(code, at, known)),
        // What follows a name that does not exist, as in `console.log`, is part of that mistake.
        false if code.before(at) == "." && unknown.contains(&code.start_of_chain(at)) => None,
        false => LINTS.iter().find_map(|lint| lint(code, at, known)),
    };
    code.indices()
        .take(MAX_TOKENS)
        .filter_map(at_token)
        .take(MAX_WARNINGS_A_FILE)
        .map(|diagnostic| diagnostic.into_warning().located(code.source))
        .collect()
}
