//! The script reference. The docs, completion, hover help and the assistant all read it here.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{ParseError, Position};

use crate::tr_later;

/// All that the analysis is told about the host.
pub struct Environment {
    /// The host's functions and properties.
    pub entries: Vec<Entry>,
    /// Rhai's own functions, each with its number of parameters.
    pub built_in: Rc<BTreeSet<(String, usize)>>,
    /// Parses a script, and gives the variables that it uses without having made them.
    pub free_variables: fn(&str) -> Result<Vec<Variable>, ParseError>,
}

/// A variable's name, and where it is used.
pub type Variable = (String, Position);

/// A hook, function or property in the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// In English; show it with [`translate`](crate::base::language::translate).
    pub group: &'static str,
    /// Such as `game.cell(x, y)`, `game.width` or `pattern(name)`. An optional parameter ends in `?`.
    pub signature: &'static str,
    /// In English; show it with [`translate`](crate::base::language::translate).
    pub doc: &'static str,
}

/// The group of the functions that scripts define rather than call.
pub const HOOK_GROUP: &str = tr_later!("Hooks");

impl Entry {
    /// What stands before the dot, such as "game".
    pub fn receiver(&self) -> Option<&'static str> {
        self.signature.split_once('.').map(|(receiver, _)| receiver)
    }

    pub fn name(&self) -> &'static str {
        split_signature(self.signature).0
    }

    /// How many parameters stand between its brackets.
    pub fn arity(&self) -> usize {
        split_signature(self.signature).1.len()
    }

    /// `None` for a property.
    pub fn parameters(&self) -> Option<Vec<&'static str>> {
        self.signature.contains('(').then(|| split_signature(self.signature).1)
    }
}

/// The reference as the page `docs/students/reference.md`.
pub fn markdown(entries: &[Entry]) -> String {
    let mut page = String::from(include_str!("reference_intro.md"));
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        page += &format!("\n## {}\n\n| Name | What it does |\n|---|---|\n", group[0].group);
        for entry in group {
            page += &format!("| `{}` | {} |\n", entry.signature, entry.doc.replace('|', "\\|"));
        }
    }
    page
}

/// `game.cell(x, y)` gives `cell` and its parameters.
pub(crate) fn split_signature(signature: &str) -> (&str, Vec<&str>) {
    let (head, parameters) = signature.split_once('(').unwrap_or((signature, ""));
    let parameters = parameters.trim_end().trim_end_matches(')').split(',').map(str::trim);
    let name = head.rsplit('.').next().unwrap_or(head).trim();
    (name, parameters.filter(|name| !name.is_empty()).collect())
}
