//! All that is sent for a question. Nothing here reads a reference, a hint or the checks' code.

use std::collections::BTreeSet;

use serde::Serialize;

use super::redact::Redactor;
use super::{AskError, Server};
use crate::analysis::reference;
use crate::base::Diagnostic;
use crate::base::language::translate;
use crate::check;
use crate::lesson::{Failure, Journal, Lesson, Level, Report, Step, Work, print};
use crate::tr;
use crate::workspace::Workspace;

/// In characters.
pub const MAX_QUESTION_LENGTH: usize = 2_000;

/// In bytes: a small model must have room for all of it.
const MAX_FILE_LENGTH: usize = 12_000;
const MAX_QUOTE_LENGTH: usize = 2_500;

/// How many of the step's earlier answers go along, so that a question can follow on from them.
const MAX_EARLIER_ANSWERS: usize = 2;

/// The group of the script reference that every step needs.
const BOARD: &str = "The board";

/// A student's question, and all that surrounds it.
pub struct Question<'a> {
    pub text: &'a str,
    pub level: Level,
    pub lesson: &'a Lesson,
    pub step: &'a Step,
    pub work: &'a Work,
    /// How the step's checks went on `work`.
    pub report: &'a Report,
    pub journal: &'a Journal,
    /// The student's name and the workspace's folder are redacted from all that is sent.
    pub name: &'a str,
    pub workspace: &'a Workspace,
}

#[derive(Clone, Debug)]
pub struct ChatRequest {
    pub server: Server,
    pub messages: Vec<ChatMessage>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ChatMessage {
    pub role: &'static str,
    pub content: String,
}

impl ChatRequest {
    /// The JSON that is sent. Hosted services differ on all further fields.
    pub fn body(&self) -> String {
        let mut body = serde_json::json!({ "messages": self.messages, "stream": true });
        if !self.server.model.is_empty() {
            body["model"] = self.server.model.as_str().into();
        }
        format!("{body:#}")
    }

    pub(super) fn add(&mut self, role: &'static str, content: String) {
        self.messages.push(ChatMessage { role, content });
    }
}

impl Question<'_> {
    pub fn request(&self, server: &Server) -> Result<ChatRequest, AskError> {
        if self.level == Level::Off {
            return Err(AskError::OffInStep);
        }
        if self.text.chars().count() > MAX_QUESTION_LENGTH {
            return Err(AskError::QuestionTooLong { limit: MAX_QUESTION_LENGTH });
        }
        let redactor = Redactor { name: self.name, workspace: self.workspace, key: &server.key };
        let mut request = ChatRequest { server: server.clone(), messages: Vec::new() };
        let task = tr!("The task:\n{task}", task = self.step.task.trim());
        let briefing = [self.instructions(), rhai_primer(), self.interface(), task];
        request.add("system", briefing.join("\n\n"));
        let answered: Vec<_> =
            self.journal.of(self.step).filter(|it| !it.answer.is_empty()).collect();
        for entry in &answered[answered.len().saturating_sub(MAX_EARLIER_ANSWERS)..] {
            request.add("user", quote(&redactor.redact(&entry.question)));
            request.add("assistant", quote(&redactor.redact(&entry.answer)));
        }
        let question = tr!("My question: {question}", question = self.text.trim());
        let own = [self.files()?, quote(&redactor.redact(&self.checks())), question];
        request.add("user", redactor.redact(&own.join("\n\n")));
        Ok(request)
    }

    fn instructions(&self) -> String {
        let role = tr!(
            "You help a student of about fourteen who is learning to program in Rhai. Answer in English, in a few short, friendly sentences. Say so when you are not sure."
        );
        let limits = match self.level {
            Level::Propose => tr!(
                "If the student wants a change, say what you change and why. Then give their whole file, changed as little as possible, in one code block. Keep the names and parameters of the functions."
            ),
            _ => tr!(
                "Explain in words, and point to the line to look at. Write no code and do not give the solution away."
            ),
        };
        format!("{role} {limits}")
    }

    /// The board's functions, and all others that the task or the student's file names.
    fn interface(&self) -> String {
        let texts = [&self.step.task, self.work.text(&self.step.file).unwrap_or_default()];
        let words =
            texts.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words: BTreeSet<&str> = words.collect();
        let mut text = tr!("What scripts can call:");
        for entry in check::reference() {
            let is_callable = ![reference::HOOK_GROUP, check::GROUP].contains(&entry.group);
            if entry.group == BOARD || is_callable && words.contains(entry.name()) {
                text += &format!("\n- {}: {}", entry.signature, translate(entry.doc));
            }
        }
        text
    }

    fn files(&self) -> Result<String, AskError> {
        let own = self.work.solution(self.step).map_err(AskError::UnreadableFile)?.text;
        let helpers = &self.lesson.helpers.name;
        let helpers = self.work.text(helpers).filter(|it| !self.lesson.is_untouched(helpers, it));
        if own.len() + helpers.unwrap_or_default().len() > MAX_FILE_LENGTH {
            return Err(AskError::FilesTooLong);
        }
        let fenced = |code: &str| format!("```rhai\n{}\n```", code.trim_end());
        let own = tr!("My file:\n{code}", code = fenced(&own));
        let Some(code) = helpers.map(fenced) else { return Ok(own) };
        Ok(format!("{own}\n\n{}", tr!("My helpers, in another file:\n{code}", code)))
    }

    fn checks(&self) -> String {
        let Some((check, failure)) = self.report.failures().next() else {
            return tr!("All checks pass.");
        };
        let problem = failure.problem.as_ref().map(|problem| self.without_foreign_code(problem));
        let failure = Failure { problem, ..failure.clone() };
        let details = print::failure_as_text(&failure, &self.lesson.mode.manifest, false);
        let details = details.replace(&format!("{}/", self.lesson.name), "");
        tr!("This check fails: {check}\n{details}", check = check.title(), details)
    }

    /// An error in another file would quote that file's line, and it may be a reference.
    fn without_foreign_code(&self, problem: &Diagnostic) -> Diagnostic {
        if [&self.step.file, &self.lesson.helpers.name].contains(&&problem.file) {
            return problem.clone();
        }
        Diagnostic::in_file(&tr!("the game"), problem.message.clone())
    }
}

fn rhai_primer() -> String {
    tr!(
        "Rhai is not Rust, JavaScript or Python. It has no types and no ++. A function gives its last value, and sees constants but no outer variables. 7 / 2 is 3, and () is no value. An example:"
    ) + r#"
const LIMIT = 3;
fn example(list, thing) {
    let total = 0;
    for i in 0..list.len() { total += abs(list[i]); }
    if total >= LIMIT && !("a" in list) { return `${total}`; } else if total == 0 { list.push(1); }
    list.retain(|item| item != 2);
    #{ x: min(thing.x, 1), y: sign(thing.y) }
}"#
}

fn quote(text: &str) -> String {
    text.split_at(text.floor_char_boundary(MAX_QUOTE_LENGTH)).0.to_owned()
}
