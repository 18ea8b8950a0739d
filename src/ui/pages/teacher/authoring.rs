//! The handout, and starting, proving and passing on a lesson of one's own.

use std::sync::Arc;

use egui::{TextEdit, Ui};

use super::LessonSelection;
use crate::classroom::{ClassSettings, HandIn, lessons};
use crate::lesson::{self, Lesson, Verification};
use crate::service::Pending;
use crate::service::tasks::{ListStates, Verify};
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Icon, Tone};

#[derive(Default)]
pub struct Authoring {
    with_hints: bool,
    /// The handout's boards need the names of the states, which only a script knows.
    states: Pending<Arc<[String]>>,
    /// With the lesson's name.
    verifying: Option<(String, Pending<Verification>)>,
    verified: Option<Verified>,
    new_name: String,
    /// What came of the last attempt to make a lesson.
    made: Option<(Tone, String)>,
}

struct Verified {
    lesson: String,
    tone: Tone,
    verdict: String,
    findings: Vec<String>,
}

impl Verified {
    fn of(lesson: String, verification: &Verification) -> Self {
        let findings = verification.lines();
        let advice = if findings.is_empty() { Tone::Good } else { Tone::Warning };
        let tone = if verification.faults.is_empty() { advice } else { Tone::Bad };
        Self { lesson, tone, verdict: verification.verdict(), findings }
    }

    fn failed(lesson: String, verdict: String, reason: &impl ToString) -> Self {
        Self { lesson, tone: Tone::Bad, verdict, findings: vec![reason.to_string()] }
    }
}

impl Authoring {
    /// Gives the name of a lesson that was just made.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        selection: &LessonSelection,
        shell: &mut Shell,
    ) -> Option<String> {
        if let (Ok(lesson), Ok(class)) = (&selection.lesson, &selection.class) {
            widgets::card(ui, |ui| self.handout(ui, lesson, class, shell));
        }
        widgets::card(ui, |ui| self.verify(ui, selection, shell));
        widgets::card(ui, |ui| self.new_lesson(ui, shell))
    }

    fn handout(&mut self, ui: &mut Ui, lesson: &Lesson, class: &ClassSettings, shell: &mut Shell) {
        ui.heading(tr!("Handout for {lesson}", lesson = lesson.title));
        ui.label(tr!("The tasks with their boards and room for answers, one step a page. Open the file in a browser to print it."));
        ui.checkbox(&mut self.with_hints, tr!("With the hints at the end"));
        if widgets::framed_button(ui, Icon::Save, tr!("Save the handout")) {
            self.states = shell.service.call(ListStates { mode: lesson.mode.clone() });
        }
        let Some(states) = self.states.poll() else { return };
        let states = states.map_err(lesson::LessonError::from);
        let page =
            states.and_then(|it| Ok(lesson.handout(&class.scheme(lesson)?, self.with_hints, &it)));
        if let Some(page) = shell.report(page) {
            shell.save_file(&format!("{}.html", lesson.name), page);
        }
    }

    fn verify(&mut self, ui: &mut Ui, selection: &LessonSelection, shell: &Shell) {
        ui.heading(tr!("Is the lesson sound?"));
        ui.label(tr!("Verifying runs every starter and solution against the checks, and plays the game at every stage. Then it makes small wrong changes to each solution, and names those that no check catches."));
        if let Some((lesson, pending)) = &mut self.verifying
            && let Some(result) = pending.poll()
        {
            self.verified = Some(match result {
                Ok(verification) => Verified::of(lesson.clone(), &verification),
                Err(crash) => {
                    Verified::failed(lesson.clone(), tr!("Verifying did not finish."), &crash)
                }
            });
            self.verifying = None;
        }
        ui.horizontal_wrapped(|ui| {
            if self.verifying.is_some() {
                ui.weak(tr!("Verifying takes a moment."));
            } else if widgets::framed_button(ui, Icon::Tick, tr!("Verify")) {
                self.start_verifying(&selection.name, shell);
            }
            if let Ok(lesson) = &selection.lesson {
                pass_on(ui, lesson, shell);
            }
        });
        if let Some(verified) = self.verified.as_ref().filter(|it| it.lesson == selection.name) {
            widgets::banner(ui, verified.tone, &verified.verdict);
            verified.findings.iter().for_each(|finding| drop(ui.label(finding)));
        }
    }

    fn start_verifying(&mut self, name: &str, shell: &Shell) {
        self.verified = None;
        // The files may have changed in a folder that the app does not watch.
        match lessons::load(&shell.workspace, name).map(Arc::new) {
            Ok(lesson) => {
                self.verifying = Some((name.to_owned(), shell.service.call(Verify { lesson })))
            }
            Err(error) => {
                let verdict = tr!("The lesson does not load.");
                self.verified = Some(Verified::failed(name.to_owned(), verdict, &error));
            }
        }
    }

    fn new_lesson(&mut self, ui: &mut Ui, shell: &Shell) -> Option<String> {
        ui.heading(tr!("A lesson of your own"));
        if cfg!(target_arch = "wasm32") {
            ui.label(tr!("A lesson is a folder of files. Start one in the desktop program, save it there as a file, and open that file here."));
            return None;
        }
        ui.label(tr!(
            "It starts as a small, sound lesson with two steps. Change its files in any editor."
        ));
        let is_wanted = ui.horizontal_wrapped(|ui| {
            let label = ui.label(tr!("Name of its folder"));
            let field =
                TextEdit::singleline(&mut self.new_name).char_limit(40).hint_text("forest-fire");
            ui.add(field.desired_width(200.0)).labelled_by(label.id);
            widgets::framed_button(ui, Icon::Plus, tr!("New lesson"))
        });
        let made = is_wanted.inner.then(|| self.make(shell)).flatten();
        if let Some((tone, text)) = &self.made {
            widgets::banner(ui, *tone, text);
        }
        made
    }

    fn make(&mut self, shell: &Shell) -> Option<String> {
        let name = self.new_name.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
        let created = Lesson::create(&shell.workspace, &lessons::bundled(&shell.workspace), &name);
        let folder = shell.workspace.shown(&format!("lessons/{name}"));
        let text = tr!("The lesson is on the home screen. Its files are in {folder}.", folder);
        self.made = Some(match &created {
            Ok(()) => (Tone::Good, text),
            Err(error) => (Tone::Bad, error.to_string()),
        });
        created.ok().map(|()| name)
    }
}

/// Students open this file like a hand-in, which also works in the browser.
fn pass_on(ui: &mut Ui, lesson: &Lesson, shell: &Shell) {
    let is_own = !lesson::shipped_names().contains(&lesson.name);
    if is_own && widgets::framed_button(ui, Icon::Share, tr!("Save it as a file for students")) {
        let name = format!("{}.{}", lesson.name, HandIn::EXTENSION);
        shell.save_file(&name, HandIn::of_lesson(lesson).to_json());
    }
}
