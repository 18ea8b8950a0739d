//! The teacher lets the class ask through their own assistant, on the server that this window runs.

use egui::Ui;

use crate::assistant::SharedAssistant;
use crate::classroom::ClassSettings;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets;

/// It shows nothing unless the window serves a class.
#[derive(Default)]
pub struct Sharing {
    /// What the server offers, once it has been asked.
    offered: Option<Option<SharedAssistant>>,
    /// The settings that this machine's assistant may be named in.
    own_class: ClassSettings,
}

impl Sharing {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(host) = &shell.host else { return };
        let Some(offered) = self.offered.clone() else {
            let offered = host.server.assistant();
            self.offered = Some(shell.report(offered).flatten());
            self.own_class = ClassSettings::for_student(&shell.workspace);
            return ui.ctx().request_repaint();
        };
        widgets::card(ui, |ui| {
            ui.heading(tr!("Your assistant for the class"));
            match offered {
                Some(assistant) => self.while_shared(ui, &assistant, shell),
                None => self.offer(ui, shell),
            }
        });
    }

    fn while_shared(&mut self, ui: &mut Ui, assistant: &SharedAssistant, shell: &mut Shell) {
        ui.label(assistant.summary());
        if ui.button(tr!("Stop sharing my assistant")).clicked() {
            self.set(None, shell);
        }
    }

    fn offer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        // A student's card is no key to share.
        let machine = shell.start.machine.clone();
        let Some((_, url, _)) = machine.choice(&self.own_class, shell.settings()) else {
            ui.label(tr!("Turn on the assistant in your own settings, and you can share it here. Students then need no key."));
            return;
        };
        ui.label(tr!(
            "Students of all classes on this computer can ask {url} with your key, up to {quota} times a day each. The key stays on this computer.",
            url,
            quota = SharedAssistant::USUAL_QUOTA
        ));
        if ui.button(tr!("Share my assistant")).clicked() {
            let own = machine.server(&self.own_class, shell.settings());
            if let Some(server) = shell.report(own) {
                self.set(Some(&SharedAssistant::of(server)), shell);
            }
        }
    }

    fn set(&mut self, assistant: Option<&SharedAssistant>, shell: &mut Shell) {
        if let Some(result) = shell.host.as_ref().map(|it| it.server.share_assistant(assistant)) {
            shell.report(result);
        }
        self.offered = None;
    }
}
