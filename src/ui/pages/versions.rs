//! Second versions of the student's work: conflicts to settle, and what was set aside.

use egui::{CollapsingHeader, Ui};

use crate::classroom::{Conflict, Content, SetAside};
use crate::tr;
use crate::ui::editor::{code_block, show_diff};
use crate::ui::widgets::{Tone, abridged, card, primary, section, strong};
use crate::ui::{Page, PickedFile, Route, Shell, sheet, top_bar};

pub struct Versions {
    set_aside: Vec<SetAside>,
}

impl Versions {
    pub fn new(shell: &mut Shell) -> Self {
        shell.find_conflicts();
        Self { set_aside: SetAside::all(&shell.workspace) }
    }

    fn set_aside(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.heading(tr!("Set aside"));
        let is_open = |it: &SetAside| shell.conflicts.iter().any(|conflict| conflict.key == it.key);
        let settled: Vec<&SetAside> = self.set_aside.iter().filter(|it| !is_open(it)).collect();
        if settled.is_empty() {
            ui.weak(tr!("Nothing is set aside. When you choose between two versions, the other is kept here."));
        }
        for version in settled {
            let header =
                CollapsingHeader::new(&version.key).id_salt((&version.folder, &version.key));
            header.show_unindented(ui, |ui| show_set_aside(ui, version, shell));
        }
    }
}

impl Page for Versions {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !shell.changed.is_empty() {
            self.set_aside = SetAside::all(&shell.workspace);
        }
        top_bar(ui, shell, &tr!("Other versions of your work"), |_, _| {});
        sheet(ui, 860.0, |ui| {
            conflicts(ui, shell);
            card(ui, |ui| self.set_aside(ui, shell));
            if shell.conflicts.is_empty() && primary(ui, tr!("Back to the home screen")) {
                shell.go(Route::Home);
            }
        });
    }

    fn shows_conflicts(&self) -> bool {
        true
    }
}

fn show_set_aside(ui: &mut Ui, version: &SetAside, shell: &mut Shell) {
    ui.horizontal_wrapped(|ui| {
        if version.can_be_used()
            && ui.button(tr!("Use this version")).clicked()
            && shell.report(version.put_back(&shell.workspace)).is_some()
        {
            shell.toast(Tone::Good, tr!("It is in use now, and the version before is set aside."));
        }
        let bytes = || version.files.get(&version.key).map(Content::bytes).unwrap_or_default();
        if version.key.starts_with("saves/") && ui.button(tr!("Open")).clicked() {
            super::open_file(PickedFile::new(&version.key, bytes()), shell);
        }
    });
    for (path, content) in
        version.files.iter().take(20).filter(|(path, _)| !path.starts_with("saves/"))
    {
        section(ui, format!("{}/{path}", version.folder));
        code_block(ui, abridged(&content.readable()));
    }
}

/// A card for each open conflict, with the choice.
pub fn conflicts(ui: &mut Ui, shell: &mut Shell) {
    let mut picked = None;
    for conflict in &shell.conflicts {
        let version = ui.push_id(&conflict.key, |ui| card(ui, |ui| choice(ui, conflict))).inner;
        picked = picked.or(version.map(|version| (conflict.clone(), version)));
    }
    if let Some((conflict, version)) = picked {
        if shell.report(conflict.pick(&shell.workspace, version)).is_some() {
            let text = tr!("The other version is kept. You find it in the menu under your name.");
            shell.toast(Tone::Good, text);
        }
        shell.find_conflicts();
    }
}

fn choice(ui: &mut Ui, conflict: &Conflict) -> Option<usize> {
    ui.label(strong(conflict.title()));
    ui.label(tr!("This was changed in two places. Lines with a minus are only in the version here, and those with a plus only in the other."));
    let mut picked = None;
    for version in 1..conflict.versions.len() {
        for difference in conflict.differences(version).iter().take(20) {
            if difference.path != conflict.key {
                section(ui, &difference.path);
            }
            show_diff(ui, abridged(&difference.in_use), abridged(&difference.other));
        }
        ui.horizontal_wrapped(|ui| {
            if primary(ui, tr!("Keep the version here (−)")) {
                picked = Some(0);
            }
            if primary(ui, tr!("Take the other (+)")) {
                picked = Some(version);
            }
        });
    }
    picked
}
