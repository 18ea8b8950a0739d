//! The home screen.

use super::{Page, Shell, top_bar};

pub struct Home;

impl Page for Home {
    fn ui(&mut self, ui: &mut egui::Ui, shell: &mut Shell) {
        top_bar(ui, shell, "", |_| {});
    }
}
