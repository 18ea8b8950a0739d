//! Opening a class on a server with the teacher's key.

use std::time::Duration;

use egui::{TextEdit, Ui};

use crate::live::class::TeacherKey;
use crate::remote::api::class::{Identify, Identity};
use crate::remote::{Client, Invitation, Response};
use crate::tr;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Route, Shell};

pub(super) struct SignIn {
    address: String,
    key: String,
    /// What the server is being asked about.
    trying: Option<(TeacherKey, Response<Identity>)>,
    refusal: Option<String>,
}

impl SignIn {
    /// With a key from a link, it signs in at once to the server that the page is from.
    pub fn new(key: Option<&str>, shell: &Shell) -> Self {
        let address = shell.start.link_base.clone().unwrap_or_default();
        let key = key.unwrap_or_default().to_owned();
        let mut form = Self { address, key, trying: None, refusal: None };
        if form.is_filled_in() {
            form.try_key(shell);
        }
        form
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.poll(shell);
        ui.heading(tr!("A class on a server"));
        ui.label(tr!("The teacher's key comes from the command \"lifelab class new\", or from \"Open on another device\" on the computer that runs the class."));
        // A page may call only the server that it is from.
        if shell.start.link_base.is_none() {
            let address = widgets::wide_field(&mut self.address).hint_text("https://");
            field(ui, tr!("Address of the server"), address);
        }
        let key = widgets::wide_field(&mut self.key).password(true);
        let is_entered = field(ui, tr!("Teacher's key"), key);
        if let Some(refusal) = &self.refusal {
            widgets::banner(ui, Tone::Bad, refusal);
        }
        let is_ready = self.trying.is_none() && self.is_filled_in();
        if widgets::primary_if(ui, is_ready, tr!("Sign in")) || is_entered && is_ready {
            self.try_key(shell);
        }
        ui.weak(match self.trying {
            Some(_) => tr!("Asking the server."),
            None => tr!("This device keeps the key until you sign out."),
        });
    }

    fn is_filled_in(&self) -> bool {
        !self.address.trim().is_empty() && !self.key.trim().is_empty()
    }

    fn try_key(&mut self, shell: &Shell) {
        let url = match Invitation::parse(&self.address) {
            Ok(invitation) => invitation.url,
            Err(_) => {
                let text =
                    tr!("That is no address. It looks like school.example or 192.168.1.20:8323.");
                return self.refusal = Some(text);
            }
        };
        let response = Client::new(&url, &self.key, shell.wake()).call(&Identify {});
        let key = TeacherKey { url, key: self.key.clone() };
        (self.trying, self.refusal) = (Some((key, response)), None);
    }

    fn poll(&mut self, shell: &mut Shell) {
        let Some((key, response)) = &mut self.trying else { return };
        shell.context().request_repaint_after(Duration::from_secs(2));
        let outcome = match response.poll() {
            None => return,
            Some(Ok(Identity { student: None, .. })) => {
                key.save(&shell.workspace).map_err(|error| error.to_string())
            }
            Some(Ok(_)) => Err(tr!("This is a student's card, not the teacher's key.")),
            Some(Err(error)) => Err(error.to_string()),
        };
        (self.trying, self.refusal) = (None, outcome.err());
        if self.refusal.is_none() {
            shell.go(Route::Teach(None));
        }
    }
}

/// Gives whether it was left with Enter.
fn field(ui: &mut Ui, label: String, edit: TextEdit) -> bool {
    ui.weak(&label);
    widgets::is_submitted(&ui.add(edit.char_limit(500)).accessible_name(label))
}
