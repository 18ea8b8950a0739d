//! "Open on another device": a new key for the teacher, as a QR code.

use egui::{Context, Label, RichText, Ui};

use super::qr::QrView;
use crate::live::LiveClass;
use crate::live::class::TeacherKey;
use crate::remote::api::roster::{ReplaceKey, key_link};
use crate::remote::{Client, Response};
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct OtherDevice {
    is_open: bool,
    /// It is awaited even if the dialog closes, since the old key has ended by then.
    response: Response<String>,
    key: Option<String>,
    qr: QrView,
}

impl OtherDevice {
    pub fn open(&mut self) {
        (self.is_open, self.key) = (true, None);
    }

    pub fn tick(&mut self, class: &mut LiveClass, shell: &mut Shell) {
        let Some(key) = self.response.poll().and_then(|it| shell.report(it)) else { return };
        if !shell.is_hosting() {
            let url = class.client().url().to_owned();
            class.set_client(Client::new(&url, &key, shell.wake()));
            shell.report(TeacherKey { url, key: key.clone() }.save(&shell.workspace));
        }
        self.key = Some(key);
    }

    pub fn dialog(&mut self, context: &Context, class: &LiveClass, shell: &Shell) {
        let title = tr!("Open on another device");
        self.is_open =
            self.is_open && widgets::modal(context, &title, |ui| self.ui(ui, class, shell));
    }

    fn ui(&mut self, ui: &mut Ui, class: &LiveClass, shell: &Shell) {
        let Some(key) = &self.key else {
            let text = tr!(
                "Switch the projector off first. Whoever sees the key can open every student's work."
            );
            widgets::banner(ui, Tone::Warning, text);
            ui.label(tr!("This makes a new teacher's key. The old one ends, which signs your other devices out."));
            if widgets::primary_if(ui, !self.response.is_busy(), tr!("Show the key")) {
                self.response = class.client().call(&ReplaceKey {});
            }
            return;
        };
        let url = shell.class_url(class);
        ui.vertical_centered(|ui| self.qr.ui(ui, class.client(), &key_link(&url, key), 260.0));
        ui.label(tr!("Scan it, or open {url}/#teach and type these words:", url));
        ui.add(Label::new(RichText::new(key).monospace()).selectable(true));
    }
}
