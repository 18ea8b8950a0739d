//! A question on its way: asked, answered, and any change in the answer tried out.

use std::sync::Arc;

use super::exchange::Exchange;
use super::{AskError, ChatRequest, Question, Server, Trial, without_code};
use crate::base::Diagnostic;
use crate::lesson::{Change, Hint, JournalEntry, Lesson, Level, Step, StepProgress, Work};
use crate::tr;
use crate::workspace::now;

/// A question that is waiting for its answer. It never blocks, and dropping it cancels the request.
pub struct Inquiry {
    request: ChatRequest,
    level: Level,
    subject: Arc<(Lesson, Step, Work)>,
    entry: JournalEntry,
    stage: InquiryStage,
}

enum InquiryStage {
    Listening(Exchange),
    Trying(Trial),
}

impl Inquiry {
    pub fn start(question: &Question, server: &Server) -> Result<Self, AskError> {
        if question.text.trim().is_empty() {
            return Err(AskError::EmptyQuestion);
        }
        let request = question.request(server)?;
        let Question { lesson, step, work, level, journal, .. } = *question;
        let question = server.key.redact(question.text.trim());
        Ok(Self {
            stage: InquiryStage::Listening(Exchange::start(&request)),
            request,
            level,
            subject: Arc::new((lesson.clone(), step.clone(), work.clone())),
            entry: JournalEntry {
                step: step.id.clone(),
                asked: journal.time_after_all(now()),
                question,
                ..JournalEntry::default()
            },
        })
    }

    /// The entry that stands in the journal until the answer is there.
    pub fn waiting(&self) -> JournalEntry {
        let JournalEntry { step, asked, question, .. } = self.entry.clone();
        JournalEntry { step, asked, question, is_waiting: true, ..JournalEntry::default() }
    }

    /// How far it has come. Its answer only grows, until code is sent back.
    pub fn so_far(&self) -> JournalEntry {
        let InquiryStage::Listening(exchange) = &self.stage else { return self.entry.clone() };
        let mut answer = exchange.answer();
        if self.level == Level::Propose {
            // Half a word may be half the key.
            answer.truncate(answer.trim_end_matches(|it: char| !it.is_whitespace()).len());
        } else {
            answer = without_code(&answer, false);
        }
        JournalEntry { answer, ..self.entry.clone() }
    }

    pub fn activity(&self) -> String {
        match self.stage {
            InquiryStage::Listening(_) => tr!("Waiting for the answer…"),
            InquiryStage::Trying(_) => tr!("Trying the change on a copy…"),
        }
    }

    /// The entry for the journal, once all is done. A change is tried here and now.
    pub fn poll(&mut self) -> Option<JournalEntry> {
        self.poll_with(|trial| Some(trial.run()))
    }

    /// The same, but `try_out` is asked for the result of a trial until it has one.
    pub fn poll_with(
        &mut self,
        try_out: impl FnOnce(&Trial) -> Option<Result<Option<Change>, Diagnostic>>,
    ) -> Option<JournalEntry> {
        match &mut self.stage {
            InquiryStage::Listening(exchange) => match exchange.end()? {
                Ok(answer) => self.take_answer(answer),
                Err(error) => {
                    Some(JournalEntry { fault: Some(error.to_string()), ..self.so_far() })
                }
            },
            InquiryStage::Trying(trial) => match try_out(trial)? {
                Ok(change) => Some(JournalEntry { change, ..self.entry.clone() }),
                Err(problem) => self.send_back(&problem),
            },
        }
    }

    /// The entry for the journal.
    pub fn cancel(self) -> JournalEntry {
        JournalEntry { fault: Some(tr!("Cancelled.")), ..self.so_far() }
    }

    fn take_answer(&mut self, answer: String) -> Option<JournalEntry> {
        if self.level != Level::Propose {
            self.entry.answer = without_code(&answer, true);
            return Some(self.entry.clone());
        }
        self.entry.answer.clone_from(&answer);
        self.stage = InquiryStage::Trying(Trial { answer, subject: self.subject.clone() });
        None
    }

    fn send_back(&mut self, problem: &Diagnostic) -> Option<JournalEntry> {
        let error = tr!("Line {line}: {message}", line = problem.line, message = problem.message);
        if self.entry.sent_back.is_some() {
            let fault = tr!(
                "The second code did not parse either, so there is no change to offer. {error}",
                error
            );
            return Some(JournalEntry { fault: Some(fault), ..self.entry.clone() });
        }
        let plea = tr!(
            "That code does not parse as Rhai. {error}\nGive the whole file again, mended, in one code block.",
            error
        );
        self.request.add("assistant", std::mem::take(&mut self.entry.answer));
        self.request.add("user", plea);
        self.entry.sent_back = Some(error);
        self.stage = InquiryStage::Listening(Exchange::start(&self.request));
        None
    }
}

/// What stands in for a missing answer: the last hint that the student opened, or the first.
pub fn written_hint<'a>(step: &'a Step, done: &StepProgress) -> Option<&'a Hint> {
    step.hints.iter().take(done.hints.max(1)).next_back()
}
