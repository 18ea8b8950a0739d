//! The page that brings a hand-in into the workspace.

use egui::{Frame, ScrollArea, Ui};

use super::widgets::{Tone, banner, card, primary};
use super::{Page, PickedFile, Route, Shell, top_bar};
use crate::lesson::{self, Conflict, HandIn, LessonError};
use crate::tr;

pub struct Import {
    hand_in: HandIn,
    /// The files that both have worked on, each in its own way.
    conflicts: Vec<String>,
    /// What the import did, once it has been tried.
    outcome: Option<Result<String, LessonError>>,
}

impl Import {
    pub fn open(file: &PickedFile, shell: &Shell) -> Result<Self, LessonError> {
        let hand_in = HandIn::from_bytes(&file.bytes)?;
        Ok(Self { conflicts: hand_in.conflicts(&shell.workspace)?, hand_in, outcome: None })
    }

    fn choices(&self, ui: &mut Ui) -> Option<Conflict> {
        if self.conflicts.is_empty() {
            ui.label(tr!("Nothing that you have written here is replaced."));
            return primary(ui, tr!("Bring it in")).clicked().then_some(Conflict::KeepOwn);
        }
        ui.label(tr!(
            "You have other versions of these files here. Which do you want to work on? The others are kept in the folder set-aside."
        ));
        for path in &self.conflicts {
            ui.monospace(path);
        }
        let buttons = ui.horizontal_wrapped(|ui| {
            let take = primary(ui, tr!("Those from the file")).clicked();
            let keep = ui.button(tr!("Those that are here")).clicked();
            take.then_some(Conflict::TakeImported).or(keep.then_some(Conflict::KeepOwn))
        });
        buttons.inner
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.heading(tr!("Work of {name}", name = self.hand_in.name));
        if let Some(Ok(summary)) = &self.outcome {
            banner(ui, Tone::Good, summary, |_| {});
            if primary(ui, tr!("Go on working")).clicked() {
                let known = lesson::names(&shell.workspace);
                let begun = self.hand_in.progress.keys().find(|name| known.contains(name)).cloned();
                shell.go(begun.map_or(Route::Home, |name| Route::Lesson { name, step: None }));
            }
            return;
        }
        if let Some(choice) = self.choices(ui) {
            self.outcome =
                Some(self.hand_in.import(&shell.workspace, choice).map(|it| it.summary()));
        }
        if let Some(Err(error)) = &self.outcome {
            banner(ui, Tone::Bad, error.to_string(), |_| {});
        }
    }
}

impl Page for Import {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("Bring in work"), |_| {});
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::NONE.inner_margin(16).show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(640.0));
                card(ui, |ui| self.content(ui, shell));
            });
        });
    }
}
