//! Says what a name means, from the script reference and from the comments in the open files.

use egui::Ui;

use super::Editor;
use super::diagnostics::colour_of;
use super::highlight::colour_rhai;
use super::input::DrawnText;
use super::text::last_word;
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::Diagnostic;
use crate::base::language::translate;
use crate::check;
use crate::ui::prose::Prose;

/// A function, property or hook that there is something to say about.
#[derive(Clone)]
pub struct HelpEntry {
    pub name: String,
    pub signature: String,
    doc: String,
}

impl HelpEntry {
    fn new(signature: &str, doc: &str) -> Self {
        let head = signature.split('(').next().unwrap_or(signature);
        let name = head.rsplit('.').next().unwrap_or(head);
        Self { name: name.to_owned(), signature: signature.to_owned(), doc: doc.to_owned() }
    }

    /// A name that only stands somewhere in the code.
    pub fn bare(name: &str) -> Self {
        Self::new(name, "")
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.label(colour_rhai(ui, &self.signature));
        self.show_doc(ui);
    }

    pub fn show_doc(&self, ui: &mut Ui) {
        if !self.doc.is_empty() {
            ui.add(Prose::new(&translate(&self.doc)));
        }
    }
}

/// What stands before the dot that `before` ends with. `None` if it ends with no single dot.
pub fn receiver_in(before: &str) -> Option<&str> {
    before.strip_suffix('.').filter(|rest| !rest.ends_with('.')).map(last_word)
}

impl Editor {
    /// The topics that can follow `receiver` and a dot, or else those that stand alone.
    pub(super) fn topics(&self, receiver: Option<&str>) -> Vec<HelpEntry> {
        let holds_checks = |path: &str| path.contains("/checks/") || path.ends_with("/checks.rhai");
        let in_checks = self.current().is_some_and(holds_checks);
        let seen = self.listed.iter().map(|index| &self.files[*index]);
        let seen =
            seen.filter(|file| receiver.is_none() && (in_checks || !holds_checks(&file.path)));
        let own =
            seen.flat_map(|file| definitions(file.text(), self.current() == Some(&file.path)));
        let entries = check::reference().into_iter().filter(|entry| {
            entry.receiver() == receiver && (in_checks || entry.group != check::GROUP)
        });
        own.chain(entries.map(|entry| HelpEntry::new(entry.signature, entry.doc))).collect()
    }

    /// Explains the problem or the name at a byte, beside the pointer.
    pub(super) fn tooltip(&self, drawn: &DrawnText, byte: usize, problem: Option<&Diagnostic>) {
        let text = drawn.galley.text();
        let pointed_at = tokenise(text).into_iter().find(|token| token.range().contains(&byte));
        let mut meanings = Vec::new();
        if let Some(token) = pointed_at.filter(|token| token.kind == Kind::Name) {
            meanings = self.topics(receiver_in(&text[..token.start]));
            meanings.retain(|topic| topic.name == token.text);
        }
        if problem.is_none() && meanings.is_empty() {
            return;
        }
        drawn.response.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(360.0);
            if let Some(problem) = problem {
                ui.add(Prose::new(&problem.message).colour(colour_of(ui, problem)));
            }
            meanings.iter().take(3).for_each(|topic| topic.show(ui));
        });
    }
}

/// A file's functions and constants, each with the comment above it.
fn definitions(text: &str, with_private: bool) -> Vec<HelpEntry> {
    let mut comment = Vec::new();
    let mut found = Vec::new();
    for line in text.lines() {
        if let Some(words) = line.strip_prefix("//") {
            comment.push(words.trim_start_matches('/').trim());
            continue;
        }
        let doc = std::mem::take(&mut comment).join(" ");
        let line = if with_private { line.trim_start_matches("private ") } else { line };
        if let Some(rest) = line.strip_prefix("fn ") {
            found.push(HelpEntry::new(rest.split('{').next().unwrap_or(rest).trim(), &doc));
        } else if let Some((name, _)) = line.strip_prefix("const ").and_then(|r| r.split_once('='))
        {
            found.push(HelpEntry {
                signature: line.to_owned(),
                ..HelpEntry::new(name.trim(), &doc)
            });
        }
    }
    found
}
