//! The page that brings a hand-in into its owner's workspace.

use egui::Ui;

use crate::classroom::{ClassSettings, HandIn, people};
use crate::lesson::{self, LessonError};
use crate::tr;
use crate::ui::widgets::{Tone, banner, card, primary};
use crate::ui::{Page, PickedFile, Route, Shell, sheet, top_bar};
use crate::workspace::Workspace;
use crate::workspace::people::Person;

pub struct Import {
    hand_in: HandIn,
    standing: Standing,
    /// What the import did, once it has been tried.
    outcome: Option<Result<String, LessonError>>,
}

/// Whose the hand-in is, beside the open work.
#[derive(Clone, Copy)]
enum Standing {
    Own,
    Other,
    /// The open work has no name.
    Unknown,
}

impl Import {
    pub fn open(file: &PickedFile, shell: &Shell) -> Result<Self, LessonError> {
        let hand_in = HandIn::from_bytes(&file.bytes)?;
        hand_in.check_paths()?;
        let person = Person::of(shell.workspace.clone());
        let standing = if !hand_in.fits(&person) {
            Standing::Other
        } else if person.name.is_empty() && !hand_in.name.is_empty() && people::is_in_use(&person) {
            Standing::Unknown
        } else {
            Standing::Own
        };
        Ok(Self { hand_in, standing, outcome: None })
    }

    /// Gives the workspace that it is to go into.
    fn offer(&self, ui: &mut Ui, shell: &Shell) -> Option<Result<Workspace, LessonError>> {
        let name = &self.hand_in.name;
        let apart = tr!("Open it as {name}", name = name);
        let (joins, is_apart) = match self.standing {
            Standing::Own => {
                ui.label(tr!("Of each file and answer, the newer is taken. If both have changed one, you choose. Nothing is lost."));
                (primary(ui, tr!("Bring it in")).clicked(), false)
            }
            Standing::Other => {
                ui.label(tr!("This is not the work that is open here. It gets a place of its own, and the two stay apart."));
                (false, primary(ui, apart).clicked())
            }
            Standing::Unknown => {
                ui.label(tr!("There is work without a name on this computer. If you did not write that yourself, keep the two apart."));
                let both = |ui: &mut Ui| {
                    let is_apart = primary(ui, tr!("Keep them apart")).clicked();
                    (ui.button(tr!("Both are mine: join them")).clicked(), is_apart)
                };
                ui.horizontal_wrapped(both).inner
            }
        };
        if is_apart {
            Some(people::admit(&shell.workspace, name))
        } else {
            joins.then(|| Ok(shell.workspace.clone()))
        }
    }

    fn import(&self, workspace: Workspace, shell: &mut Shell) -> Result<String, LessonError> {
        let imported = self.hand_in.import(&workspace);
        shell.work_as(workspace);
        Ok(imported?.summary())
    }

    /// The lesson that the student was in.
    fn way_on(&self, workspace: &Workspace) -> Route {
        let usual = ClassSettings::load(workspace).unwrap_or_default().lesson;
        let known = lesson::names(workspace);
        let begun = self.hand_in.progress.iter().filter(|(name, _)| known.contains(name));
        let best =
            begun.min_by_key(|(name, progress)| (progress.current.is_none(), **name != usual));
        best.map_or(Route::Home, |(name, _)| Route::Lesson { name: name.clone(), step: None })
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.heading(match self.hand_in.name.as_str() {
            "" => tr!("A lesson from your teacher"),
            name => tr!("Work of {name}", name = name),
        });
        if let Some(Ok(summary)) = &self.outcome {
            if !summary.is_empty() {
                banner(ui, Tone::Good, summary, |_| {});
            }
            if shell.conflicts.is_empty() && primary(ui, tr!("Go on working")).clicked() {
                shell.go(self.way_on(&shell.workspace));
            }
            return;
        }
        if let Some(workspace) = self.offer(ui, shell) {
            self.outcome = Some(workspace.and_then(|workspace| self.import(workspace, shell)));
        }
        if let Some(Err(error)) = &self.outcome {
            banner(ui, Tone::Bad, error.to_string(), |_| {});
        }
    }
}

impl Page for Import {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("Bring in work"), |_| {});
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
