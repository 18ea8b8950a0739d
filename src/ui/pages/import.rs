//! The page that brings a hand-in into its owner's workspace.

use egui::Ui;

use crate::classroom::HandIn;
use crate::classroom::people::{self, Ownership};
use crate::lesson::LessonError;
use crate::tr;
use crate::ui::widgets::{Tone, banner, card, primary};
use crate::ui::{Page, PickedFile, Route, Shell, sheet, top_bar};
use crate::workspace::Workspace;
use crate::workspace::people::Person;

pub struct Import {
    hand_in: HandIn,
    ownership: Ownership,
    /// What the import did, once it has been tried.
    outcome: Option<Result<String, LessonError>>,
}

impl Import {
    pub fn open(file: &PickedFile, shell: &Shell) -> Result<Self, LessonError> {
        let hand_in = HandIn::from_bytes(&file.bytes)?;
        hand_in.check_paths()?;
        let ownership = Ownership::of(&hand_in, &Person::of(shell.workspace.clone()));
        Ok(Self { hand_in, ownership, outcome: None })
    }

    /// Gives the workspace that it is to go into.
    fn offer(&self, ui: &mut Ui, shell: &Shell) -> Option<Result<Workspace, LessonError>> {
        let name = &self.hand_in.name;
        let joined = || Ok(shell.workspace.clone());
        let apart = || people::admit(&shell.workspace, name);
        match self.ownership {
            Ownership::Own => {
                ui.label(tr!("Of each file and answer, the newer is taken. If both have changed one, you choose. Nothing is lost."));
                primary(ui, tr!("Bring it in")).then(joined)
            }
            Ownership::Other => {
                ui.label(tr!("This is not the work that is open here. It gets a place of its own, and the two stay apart."));
                primary(ui, tr!("Open it as {name}", name)).then(apart)
            }
            Ownership::Unknown => {
                ui.label(tr!("There is work without a name on this computer. If you did not write that yourself, keep the two apart."));
                let both = |ui: &mut Ui| {
                    let kept_apart = primary(ui, tr!("Keep them apart")).then(apart);
                    kept_apart.or(ui.button(tr!("Both are mine: join them")).clicked().then(joined))
                };
                ui.horizontal_wrapped(both).inner
            }
        }
    }

    fn import(&self, workspace: Workspace, shell: &mut Shell) -> Result<String, LessonError> {
        let imported = self.hand_in.import(&workspace);
        shell.work_as(workspace);
        Ok(imported?.summary())
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.heading(match self.hand_in.name.as_str() {
            "" => tr!("A lesson from your teacher"),
            name => tr!("Work of {name}", name),
        });
        if let Some(Ok(summary)) = &self.outcome {
            if !summary.is_empty() {
                banner(ui, Tone::Good, summary);
            }
            if shell.conflicts.is_empty() && primary(ui, tr!("Go on working")) {
                let lesson = self.hand_in.current_lesson(&shell.workspace);
                shell.go(lesson.map_or(Route::Home, |name| Route::Lesson { name, step: None }));
            }
            return;
        }
        if let Some(workspace) = self.offer(ui, shell) {
            self.outcome = Some(workspace.and_then(|workspace| self.import(workspace, shell)));
        }
        if let Some(Err(error)) = &self.outcome {
            banner(ui, Tone::Bad, error.to_string());
        }
    }
}

impl Page for Import {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("Bring in work"), |_, _| {});
        sheet(ui, 860.0, |ui| {
            card(ui, |ui| self.content(ui, shell));
            if let Some(Ok(_)) = self.outcome {
                super::versions::conflicts(ui, shell);
            }
        });
    }

    fn shows_conflicts(&self) -> bool {
        true
    }
}
