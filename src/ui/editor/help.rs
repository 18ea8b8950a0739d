//! Says what a name means, from the script reference and from the comments in the open files.

use egui::Ui;

use super::area::Shown;
use super::colour::colour_rhai;
use super::text::last_word;
use crate::language::translate;
use crate::script::tokens::{Kind, tokenise};
use crate::script::{Problem, reference};
use crate::ui::prose::Prose;

thread_local! {
    static REFERENCE: Vec<Topic> =
        reference::entries().iter().map(|entry| Topic::new(entry.signature, entry.doc)).collect();
}

/// A function, property or hook that there is something to say about.
#[derive(Clone)]
pub struct Topic {
    /// What stands before the dot, such as `game`. Empty for a plain function.
    pub receiver: String,
    pub name: String,
    pub signature: String,
    doc: String,
}

impl Topic {
    fn new(signature: &str, doc: &str) -> Self {
        let head = signature.split('(').next().unwrap_or(signature).trim_start_matches("fn ");
        let (receiver, name) = head.rsplit_once('.').unwrap_or(("", head));
        Self {
            receiver: receiver.to_owned(),
            name: name.to_owned(),
            signature: signature.to_owned(),
            doc: doc.to_owned(),
        }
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

/// The topics that can follow `receiver` and a dot, or else those that stand alone.
pub fn topics<'a>(receiver: Option<&str>, texts: impl Iterator<Item = &'a str>) -> Vec<Topic> {
    let wanted = receiver.unwrap_or_default();
    let mut topics: Vec<Topic> = REFERENCE.with(|all| {
        let fits = |topic: &&Topic| {
            topic.receiver == wanted && topic.receiver.is_empty() == receiver.is_none()
        };
        all.iter().filter(fits).cloned().collect()
    });
    if receiver.is_none() {
        topics.splice(0..0, texts.flat_map(definitions));
    }
    topics
}

/// A file's functions and constants, each with the comment above it.
fn definitions(text: &str) -> Vec<Topic> {
    let mut comment = Vec::new();
    let mut found = Vec::new();
    for line in text.lines() {
        if let Some(words) = line.strip_prefix("//") {
            comment.push(words.trim_start_matches('/').trim());
            continue;
        }
        let doc = std::mem::take(&mut comment).join(" ");
        if let Some(rest) = line.trim_start_matches("private ").strip_prefix("fn ") {
            found.push(Topic::new(rest.split('{').next().unwrap_or(rest).trim(), &doc));
        } else if let Some((name, _)) = line.strip_prefix("const ").and_then(|r| r.split_once('='))
        {
            found.push(Topic { signature: line.to_owned(), ..Topic::new(name.trim(), &doc) });
        }
    }
    found
}

/// Explains the problem or the name under the pointer.
pub fn tooltip<'a>(
    shown: &Shown,
    byte: usize,
    problem: Option<&Problem>,
    texts: impl Iterator<Item = &'a str>,
) {
    let text = shown.galley.text();
    let under_pointer = tokenise(text).into_iter().find(|token| token.range().contains(&byte));
    let mut meanings = Vec::new();
    if let Some(token) = under_pointer.filter(|token| token.kind == Kind::Name) {
        meanings = topics(receiver_in(&text[..token.start]), texts);
        meanings.retain(|topic| topic.name == token.text);
    }
    if problem.is_none() && meanings.is_empty() {
        return;
    }
    shown.response.clone().on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(360.0);
        if let Some(problem) = problem {
            ui.add(Prose::new(&problem.message).colour(super::problems::colour_of(ui, problem)));
        }
        meanings.iter().take(3).for_each(|topic| topic.show(ui));
    });
}
