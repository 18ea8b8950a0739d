//! The assistant's tab: asking, deciding on a change, and the journal.

use std::time::Duration;

use egui::{Context, Key, KeyboardShortcut, Label, Modifiers, RichText, TextEdit, Ui};

use super::Workbench;
use crate::assistant::{
    AskError, ChatRequest, Inquiry, MAX_QUESTION_LENGTH, Question, Trial, written_hint,
};
use crate::base::Diagnostic;
use crate::lesson::{Change, Decision, Journal, JournalEntry, Level, Report, Step, StepKind};
use crate::live::Student;
use crate::service::{Pending, Service};
use crate::tr;
use crate::ui::Shell;
use crate::ui::assistant::show_entry;
use crate::ui::widgets::{Tone, banner, primary, quiet, section, tabs, wide_modal};

const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// The tab shows this many of the step's entries. The journal's dialog has the rest.
const MAX_IN_TAB: usize = 5;

#[derive(Default)]
pub struct AssistantPanel {
    /// Changes hold here even if they cannot be saved.
    journal: Journal,
    question: String,
    reason: String,
    inquiry: Option<Inquiry>,
    trial: Pending<Result<Option<Change>, Diagnostic>>,
    /// Why the last question or decision was not taken.
    refusal: Option<String>,
    preview: Option<Preview>,
    shows_journal: bool,
}

struct Preview {
    request: ChatRequest,
    as_json: bool,
}

impl AssistantPanel {
    pub fn load_journal(&mut self, student: &mut Student) {
        match Journal::load(&student.workspace, &student.lesson.name) {
            Ok(journal) => self.journal = journal,
            Err(error) => student.warning = Some(error.to_string()),
        }
    }

    /// Call it in every frame, also while the tab is hidden.
    pub fn tick(&mut self, ctx: &Context, service: &Service, student: &Student) {
        let Some(inquiry) = &mut self.inquiry else { return };
        ctx.request_repaint_after(LOOK_AGAIN);
        let try_out = |trial: &Trial| {
            if !self.trial.is_busy() {
                self.trial = service.call(trial.clone());
            }
            // After a crash the answer stands, with no change to offer.
            Some(self.trial.poll()?.unwrap_or(Ok(None)))
        };
        if let Some(entry) = inquiry.poll_with(try_out) {
            let waiting = inquiry.waiting();
            self.inquiry = None;
            self.reason.clear();
            if entry.fault.is_none() {
                self.question.clear();
            }
            self.update(student, |journal| journal.replace(&waiting, entry.clone()));
        }
    }

    pub fn leave_step(&mut self, student: &Student) {
        self.cancel(student);
        (self.question, self.reason, self.refusal) = Default::default();
    }

    pub fn cancel(&mut self, student: &Student) {
        self.trial = Pending::default();
        if let Some(inquiry) = self.inquiry.take() {
            let (waiting, entry) = (inquiry.waiting(), inquiry.cancel());
            self.update(student, |journal| journal.replace(&waiting, entry.clone()));
        }
    }

    fn update(&mut self, student: &Student, change: impl Fn(&mut Journal)) {
        change(&mut self.journal);
        // A failure shows as the workspace's save problem.
        Journal::update(&student.workspace, &student.lesson.name, change).ok();
    }

    /// A step's entries, without the one whose answer is on its way.
    fn ended<'a>(&'a self, step: &'a Step) -> impl DoubleEndedIterator<Item = &'a JournalEntry> {
        let waiting = self.inquiry.as_ref().map(Inquiry::waiting);
        self.journal.of(step).filter(move |entry| Some(*entry) != waiting.as_ref())
    }

    pub fn dialogs(&mut self, ctx: &Context, student: &Student) {
        self.preview.take_if(|it| !wide_modal(ctx, &tr!("What is sent"), |ui| it.ui(ui)));
        if self.shows_journal {
            self.shows_journal =
                wide_modal(ctx, &tr!("Journal"), |ui| self.whole_journal(ui, student));
        }
    }

    fn whole_journal(&self, ui: &mut Ui, student: &Student) {
        ui.weak(tr!("The journal goes into your hand-in, so your teacher can read it."));
        for step in &student.lesson.steps {
            if self.journal.of(step).next().is_some() {
                let header = egui::CollapsingHeader::new(step.heading());
                header.default_open(step.id == student.step().id).show_unindented(ui, |ui| {
                    self.ended(step).for_each(|entry| show_entry(ui, entry, |_| {}));
                });
            }
        }
    }
}

impl Preview {
    fn ui(&mut self, ui: &mut Ui) {
        ui.label(tr!("This would be sent to {address}:", address = self.request.server.endpoint()));
        tabs(ui, &mut self.as_json, &[(false, tr!("As text")), (true, tr!("As JSON"))]);
        let show = |ui: &mut Ui, text: &str| {
            ui.add(Label::new(RichText::new(text).monospace()).wrap().selectable(true));
        };
        if self.as_json {
            return show(ui, &self.request.body());
        }
        for message in &self.request.messages {
            ui.separator();
            let title = match message.role {
                "system" => tr!("Instructions for the model"),
                "user" => tr!("From you"),
                _ => tr!("An earlier answer"),
            };
            section(ui, title);
            show(ui, &message.content);
        }
    }
}

impl Workbench {
    /// Without a server or a journal, the lesson shows no trace of the assistant.
    pub(super) fn has_assistant(&self, shell: &Shell) -> bool {
        let is_on = shell.machine().choice(&self.student.class, shell.settings()).is_some();
        let writes_code = self.student.step().kind == StepKind::Code;
        writes_code && (is_on || !self.assistant.journal.entries.is_empty())
    }

    pub(super) fn assistant_tab(&mut self, ui: &mut Ui, shell: &Shell) {
        let is_on = shell.machine().choice(&self.student.class, shell.settings()).is_some();
        if self.level() == Level::Off {
            ui.label(tr!("Your teacher has turned the assistant off for this step."));
        } else if is_on {
            self.question_form(ui, shell);
        } else {
            ui.label(tr!("The assistant is off. You can turn it on in the settings."));
        }
        if let Some(refusal) = &self.assistant.refusal {
            banner(ui, Tone::Warning, refusal);
        }
        if let Some(inquiry) = &self.assistant.inquiry {
            let stop = |ui: &mut Ui| {
                ui.weak(inquiry.activity());
                ui.button(tr!("Stop")).clicked()
            };
            let entry = inquiry.so_far();
            // Above the answer, so that it does not run away from the pointer.
            let stops = ui.horizontal_wrapped(stop).inner;
            show_entry(ui, &entry, |_| {});
            if stops {
                self.assistant.cancel(&self.student);
            }
        }
        self.latest_entries(ui);
        if self.assistant.journal.entries.len() > usize::from(self.assistant.inquiry.is_some())
            && ui.button(tr!("Read the whole journal")).clicked()
        {
            self.assistant.shows_journal = true;
        }
    }

    fn level(&self) -> Level {
        self.student.class.assistant.level_in(self.student.step())
    }

    fn question_form(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.weak(match self.level() {
            Level::Propose => tr!("An AI model answers, and may propose a change. It can be wrong, so you decide. Your teacher can read what you ask."),
            _ => tr!("An AI model explains, but gives you no code. It can be wrong. Your teacher can read what you ask."),
        });
        let field = TextEdit::multiline(&mut self.assistant.question).id_salt("question");
        let field = field.hint_text(tr!("Why does my check fail?")).desired_rows(2).margin(6);
        let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let field = ui.add(field.desired_width(f32::INFINITY).char_limit(MAX_QUESTION_LENGTH));
        let has_focus = field.accessible_name(tr!("Your question")).has_focus();
        let enters = has_focus && ui.input(|it| it.key_pressed(Key::Enter) && !it.modifiers.shift);
        let is_ready = self.assistant.inquiry.is_none() && self.fresh_results().is_some();
        let buttons = |ui: &mut Ui| (primary(ui, tr!("Ask")), quiet(ui, tr!("See what is sent")));
        let (asks, looks) =
            ui.add_enabled_ui(is_ready, |ui| ui.horizontal_wrapped(buttons).inner).inner;
        let report = self.fresh_results().filter(|_| is_ready && (asks || enters || looks));
        if let Some(report) = report.map(|results| results.report.clone()) {
            self.assistant.refusal =
                self.ask(shell, &report, looks).err().map(|error| error.to_string());
        }
    }

    fn ask(&mut self, shell: &Shell, report: &Report, only_looks: bool) -> Result<(), AskError> {
        let Student { workspace, lesson, class, work, .. } = &self.student;
        let server = shell.machine().server(class, shell.settings())?;
        let (text, journal) = (&self.assistant.question, &self.assistant.journal);
        let (level, step, name) = (self.level(), self.student.step(), &shell.settings().name);
        let question =
            Question { text, level, lesson, step, work, report, journal, name, workspace };
        if only_looks {
            self.assistant.preview =
                Some(Preview { request: question.request(&server)?, as_json: false });
        } else {
            let inquiry = Inquiry::start(&question, &server)?;
            self.assistant.update(&self.student, |journal| journal.entries.push(inquiry.waiting()));
            self.assistant.inquiry = Some(inquiry);
        }
        shell.context().request_repaint();
        Ok(())
    }

    /// The newest first. Only the newest open change can be decided, and the newest accepted undone.
    fn latest_entries(&mut self, ui: &mut Ui) {
        let entries = self.assistant.ended(self.student.step()).rev().take(MAX_IN_TAB);
        let mut seen = Vec::new();
        for (place, entry) in entries.cloned().collect::<Vec<_>>().iter().enumerate() {
            let standing =
                entry.change.as_ref().map(|it| it.decision).filter(|it| !seen.contains(it));
            seen.extend(standing);
            let decision = show_entry(ui, entry, |ui| {
                if place == 0 && entry.fault.is_some() && self.assistant.inquiry.is_none() {
                    self.hint_instead(ui);
                }
                match standing? {
                    Decision::Open => self.decision_form(ui),
                    Decision::Accepted => {
                        ui.button(tr!("Undo the change")).clicked().then_some(Decision::Undone)
                    }
                    Decision::Rejected | Decision::Undone => None,
                }
            });
            if let Some(decision) = decision {
                self.assistant.refusal = self.decide(entry, decision).err();
                ui.scroll_to_rect(ui.min_rect().with_max_y(ui.min_rect().top()), None);
                ui.ctx().request_repaint();
            }
        }
    }

    fn hint_instead(&self, ui: &mut Ui) {
        if let Some(hint) = written_hint(self.student.step(), self.student.done()) {
            section(ui, tr!("The written hint"));
            self.markdown(ui, &hint.text);
        }
    }

    fn decision_form(&mut self, ui: &mut Ui) -> Option<Decision> {
        let field =
            TextEdit::multiline(&mut self.assistant.reason).id_salt("reason").desired_rows(1);
        let field = field.hint_text(tr!("Why do you accept or reject it?")).margin(6);
        let field = field.desired_width(f32::INFINITY).char_limit(MAX_QUESTION_LENGTH);
        ui.add(field).accessible_name(tr!("Your reason"));
        let has_reason = !self.assistant.reason.trim().is_empty();
        let choices = [
            (Decision::Accepted, tr!("Accept"), self.level() == Level::Propose),
            (Decision::Rejected, tr!("Reject"), true),
        ];
        let mut decision = None;
        ui.horizontal_wrapped(|ui| {
            for (choice, label, is_allowed) in choices {
                let button = ui.add_enabled(has_reason && is_allowed, egui::Button::new(label));
                decision = decision.or(button.clicked().then_some(choice));
            }
        });
        decision
    }

    fn decide(&mut self, entry: &JournalEntry, decision: Decision) -> Result<(), String> {
        let (mut decided, file) = (entry.clone(), &self.student.step().file);
        let Some(change) = &mut decided.change else { return Ok(()) };
        let present = self.editor.text_of(file).unwrap_or_default();
        let text = change.decide(decision, &self.assistant.reason, present);
        if let Some(text) = text.map_err(|error| error.to_string())? {
            self.editor.replace(file, &text);
            self.editor.select(file);
            if self.editor.text_of(file) != Some(&text) {
                return Err(tr!("Your file could not be saved, so it stays as it was."));
            }
        }
        self.assistant.reason.clear();
        self.assistant.update(&self.student, |journal| journal.replace(entry, decided.clone()));
        Ok(())
    }
}
