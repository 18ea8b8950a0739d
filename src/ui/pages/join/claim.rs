//! Finds the work on this machine that is the joining student's, and asks where that is not sure.

use egui::Ui;

use crate::classroom::{Claim, Membership};
use crate::lesson::LessonError;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::primary;
use crate::workspace::people::Person;
use crate::workspace::{Settings, Workspace};

/// A student whom the server knows.
#[derive(Clone)]
pub(super) struct Arrival {
    pub name: String,
    pub membership: Membership,
    /// Whether they have yet to see their card.
    pub is_new: bool,
    claim: Claim,
}

impl Arrival {
    pub fn new(name: String, membership: Membership, is_new: bool, shell: &Shell) -> Self {
        Self { claim: membership.claim(&name, &shell.workspace), name, membership, is_new }
    }

    /// Gives their workspace, once the membership is stored in it.
    pub fn ui(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Result<Workspace, LessonError>> {
        let (name, open, membership) = (&self.name, &shell.workspace, &self.membership);
        if shell.changed.iter().any(|path| path == Settings::FILE) {
            self.claim = membership.claim(name, open);
        }
        let is_at_screen =
            |person: &Person| shell.start.knows_person && person.workspace.place() == open.place();
        ui.heading(tr!("You are {name} in the class {class}.", name, class = membership.class));
        let own = match &self.claim {
            Claim::Own(person) => Some(person),
            Claim::Namesake(person, None) if is_at_screen(person) => Some(person),
            Claim::Nameless(person) => {
                ui.label(tr!("There is work without a name on this computer. If you did not write that yourself, keep the two apart."));
                is_theirs(ui)?.then_some(person)
            }
            Claim::Namesake(person, old) => {
                ui.label(match old {
                    None => tr!("There is work under this name on this computer. If you did not write that yourself, keep the two apart."),
                    Some(old) => tr!(
                        "There is work under this name on this computer, in the class {class} at {url}. If it is yours, it moves to this class. If you did not write that yourself, keep the two apart.",
                        class = old.class,
                        url = old.url
                    ),
                });
                is_theirs(ui)?.then_some(person)
            }
            Claim::None { has_open_work: true } if shell.start.knows_person => {
                ui.label(tr!("This is not the work that is open here. It gets a place of its own, and the two stay apart."));
                ui.weak(tr!("If the open work is yours too, first give it the same name, in the menu under your name."));
                if !primary(ui, tr!("Open it as {name}", name)) {
                    return None;
                }
                None
            }
            Claim::None { .. } => None,
        };
        Some(match own {
            Some(person) => membership.take(name, person),
            None => membership.take_new_place(name, open),
        })
    }
}

fn is_theirs(ui: &mut Ui) -> Option<bool> {
    let buttons = |ui: &mut Ui| {
        (primary(ui, tr!("Keep them apart")), ui.button(tr!("Both are mine: join them")).clicked())
    };
    let (is_apart, is_theirs) = ui.horizontal_wrapped(buttons).inner;
    (is_apart || is_theirs).then_some(is_theirs)
}
