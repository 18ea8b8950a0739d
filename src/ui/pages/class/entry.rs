//! The page for a teacher who has no class open.

use egui::Ui;

use super::sign_in::SignIn;
use crate::tr;
use crate::ui::{Page, Route, Shell, sheet, top_bar, widgets};

pub(super) struct Entry {
    #[cfg(not(target_arch = "wasm32"))]
    classes: Option<super::classes::Classes>,
    sign_in: SignIn,
}

impl Entry {
    pub fn new(key: Option<&str>, shell: &Shell) -> Self {
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            classes: super::classes::Classes::of(shell),
            sign_in: SignIn::new(key, shell),
        }
    }
}

impl Page for Entry {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("Live class"), |_, _| {});
        sheet(ui, 560.0, |ui| {
            #[cfg(not(target_arch = "wasm32"))]
            if let Some(classes) = &mut self.classes {
                widgets::card(ui, |ui| classes.ui(ui, shell));
            }
            widgets::card(ui, |ui| self.sign_in.ui(ui, shell));
        });
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Teach(None))
    }
}
