//! Asks for the server's address, and then for a name or a card.

use egui::{Button, FontId, Ui};

use crate::classroom::{Membership, what_the_teacher_sees};
use crate::remote::Invitation;
use crate::tr;
use crate::ui::people::name_field;
use crate::ui::theme::palette;
use crate::ui::widgets::{
    Prompt, Tone, banner, is_submitted, name_job, primary, quiet, section, tabs, wide_field,
};
use crate::ui::{Route, Shell};
use crate::workspace::people;

pub(super) struct Form {
    /// `None` while the address is asked for.
    url: Option<String>,
    address: Prompt,
    has_card: bool,
    name: Prompt,
    card: Prompt,
    door: String,
    /// One class needs no code, so it is asked for only after a refusal.
    asks_for_door: bool,
    /// Those whose card this machine holds, by name.
    members: Vec<(String, String)>,
}

pub(super) enum Attempt {
    Name { name: String, door: String },
    Card(String),
}

impl Form {
    pub fn new(invitation: &Invitation, shell: &Shell) -> Self {
        let is_known = shell.start.knows_person;
        let old = Membership::load(&shell.workspace).ok().flatten().filter(|_| is_known);
        let name = if is_known { shell.settings().name.clone() } else { String::new() };
        let mut form = Self {
            url: None,
            address: Prompt::new(old.map(|it| it.url).unwrap_or_default()),
            has_card: invitation.card.is_some(),
            name: Prompt::new(name),
            card: Prompt::default(),
            door: invitation.door.clone().unwrap_or_default(),
            asks_for_door: false,
            members: Vec::new(),
        };
        // A browser may only talk to the server that its page is from.
        let linked =
            Some(&invitation.url).filter(|it| !it.is_empty() && shell.start.link_base.is_none());
        if let Some(url) = shell.start.server.as_ref().or(linked) {
            form.set_url(url.clone(), shell);
        }
        form
    }

    /// A card goes to a new address only if its owner is at the screen.
    fn set_url(&mut self, url: String, shell: &Shell) {
        let member = |person: people::Person| {
            let is_open = person.workspace.place() == shell.workspace.place();
            let old = Membership::load(&person.workspace).ok()??;
            let is_offered = if is_open && shell.start.knows_person {
                old.url != url || shell.class_client().is_some()
            } else {
                old.url == url
            };
            is_offered.then_some((person.name, old.card))
        };
        self.members = people::all(&shell.workspace).into_iter().filter_map(member).collect();
        self.address.text.clone_from(&url);
        self.url = Some(url);
    }

    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    pub fn door(&self) -> Option<String> {
        Some(self.door.clone()).filter(|door| !door.is_empty() && !self.asks_for_door)
    }

    /// Shows why the last attempt has failed.
    pub fn refuse(&mut self, reason: String) {
        self.asks_for_door |= !self.has_card;
        if self.has_card { &mut self.card } else { &mut self.name }.accept(Err(reason));
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Attempt> {
        if !shell.can_join() {
            let text = tr!(
                "This site is not a class's server. Open the address that the projector or your card shows."
            );
            banner(ui, Tone::Info, text);
            return None;
        }
        if self.url.is_none() {
            return self.ask_for_address(ui, shell);
        }
        ui.heading(tr!("Who are you?"));
        let choices = [(false, tr!("I have no card")), (true, tr!("I have a card"))];
        tabs(ui, &mut self.has_card, &choices);
        let attempt = if self.has_card { self.ask_for_card(ui) } else { self.ask_for_name(ui) };
        let attempt = attempt.or(self.offer_members(ui));
        ui.separator();
        ui.weak(what_the_teacher_sees());
        ui.horizontal_wrapped(|ui| {
            if ui.button(tr!("Not now")).clicked() {
                shell.go(Route::Home);
            }
            if shell.start.server.is_none() && quiet(ui, tr!("Another address")) {
                (self.url, self.name.refusal, self.card.refusal) = Default::default();
            }
        });
        attempt
    }

    fn ask_for_address(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Attempt> {
        ui.heading(tr!("Where is your class?"));
        ui.label(tr!("Type the address that the projector or your card shows, or paste a link."));
        let entered = self.address.ui(ui, |ui, field| {
            let field = field.margin(6).hint_text("192.168.1.20:8323").char_limit(500);
            ui.add(field).accessible_name(tr!("Address"))
        });
        if !(primary(ui, tr!("Go on")) || entered) {
            return None;
        }
        let invitation = Invitation::parse(&self.address.text);
        self.address.accept(invitation.as_ref().map(drop));
        let Invitation { url, door, card } = invitation.ok()?;
        self.set_url(url, shell);
        self.door = door.unwrap_or_else(|| std::mem::take(&mut self.door));
        self.has_card |= card.is_some();
        card.map(Attempt::Card)
    }

    fn ask_for_name(&mut self, ui: &mut Ui) -> Option<Attempt> {
        let mut entered = name_field(ui, &mut self.name);
        if self.asks_for_door {
            let label = section(ui, tr!("The code on the projector"));
            let field = ui.add(wide_field(&mut self.door).char_limit(20)).labelled_by(label.id);
            entered |= is_submitted(&field);
        }
        if !(primary(ui, tr!("Ask to be let in")) || entered) {
            return None;
        }
        let name = people::one_line(&self.name.text);
        let typed = if name.is_empty() { Err(tr!("Type your name first.")) } else { Ok(()) };
        self.name.accept(typed).then(|| Attempt::Name { name, door: self.door.clone() })
    }

    fn ask_for_card(&mut self, ui: &mut Ui) -> Option<Attempt> {
        let label = section(ui, tr!("The words on your card"));
        let entered = self
            .card
            .ui(ui, |ui, field| ui.add(field.margin(6).char_limit(500)).labelled_by(label.id));
        if !(primary(ui, tr!("Join")) || entered) {
            return None;
        }
        let words = self.card.text.rsplit("#card/").next().unwrap_or_default();
        Some(Attempt::Card(words.trim().to_owned()))
    }

    fn offer_members(&self, ui: &mut Ui) -> Option<Attempt> {
        if self.members.is_empty() {
            return None;
        }
        section(ui, tr!("Have you worked here before?"));
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (name, card) in &self.members {
                let label = tr!("Go on as {name}", name);
                let text = name_job(&label, FontId::proportional(14.0), palette(ui).text);
                if ui.add(Button::new(text).truncate()).accessible_name(label).clicked() {
                    chosen = Some(Attempt::Card(card.clone()));
                }
            }
        });
        chosen
    }
}
