//! The script reference. The docs, completion, hover help and the assistant all read it here.

use super::{HOOKS, api};
use crate::tr_later;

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
        api::split_signature(self.signature).0
    }

    /// `None` for a property.
    pub fn parameters(&self) -> Option<Vec<&'static str>> {
        self.signature.contains('(').then(|| api::split_signature(self.signature).1)
    }
}

/// Every hook, function and property, group by group.
pub fn entries() -> Vec<Entry> {
    let hooks = HOOKS.iter().map(|hook| Entry {
        group: HOOK_GROUP,
        signature: hook.signature,
        doc: hook.doc,
    });
    hooks.chain(api::entries()).chain(super::checking::entries()).collect()
}

/// The reference as the page `docs/students/reference.md`.
pub fn markdown() -> String {
    let mut page = String::from(include_str!("reference_intro.md"));
    for group in entries().chunk_by(|a, b| a.group == b.group) {
        page += &format!("\n## {}\n\n| Name | What it does |\n|---|---|\n", group[0].group);
        for entry in group {
            page += &format!("| `{}` | {} |\n", entry.signature, entry.doc.replace('|', "\\|"));
        }
    }
    page
}
