//! The page on which a student joins a class: with their card, or by asking to be let in.

mod claim;
mod form;
mod new_card;

use std::time::Duration;

use egui::{Label, RichText, Ui};

use self::claim::Arrival;
use self::form::{Attempt, Form};
use crate::classroom::{ClassSettings, Membership};
use crate::remote::api::class::{Identify, Identity};
use crate::remote::api::door::{Admission, AdmissionFeed, Knock, Ticket};
use crate::remote::{Client, Invitation, Response, Subscription, SyncState};
use crate::tr;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{Tone, banner, card, quiet};
use crate::ui::{Page, Route, Shell, sheet, top_bar};

/// How often a page that waits for a silent server looks again.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

pub struct Join {
    form: Form,
    stage: Stage,
}

enum Stage {
    Form,
    Knocking(Response<Ticket>),
    Waiting(Ticket, Box<Subscription<AdmissionFeed>>),
    Identifying { card: String, is_new: bool, response: Response<Identity> },
    Placing(Arrival),
    NewCard(Arrival),
    Fetching,
}

impl Join {
    pub fn new(invitation: &Invitation, shell: &Shell) -> Self {
        let mut join = Self { form: Form::new(invitation, shell), stage: Stage::Form };
        if let Some(card) = invitation.card.clone().filter(|_| join.form.url().is_some()) {
            join.stage = join.identify(card, false, shell);
        }
        join
    }

    fn client(&self, card: &str, shell: &Shell) -> Client {
        Client::new(self.form.url().unwrap_or_default(), card, shell.wake())
    }

    fn identify(&self, card: String, is_new: bool, shell: &Shell) -> Stage {
        Stage::Identifying { response: self.client(&card, shell).call(&Identify {}), card, is_new }
    }

    /// The next stage, if the server has answered, or why it is back to the form.
    fn take_answer(&mut self, shell: &Shell) -> Option<Result<Stage, String>> {
        Some(match &mut self.stage {
            Stage::Knocking(response) => {
                response.poll()?.map_err(|error| error.to_string()).map(|ticket| {
                    let feed = AdmissionFeed { secret: ticket.secret.clone() };
                    let answers = Subscription::new(&self.client("", shell), feed, Duration::ZERO);
                    Stage::Waiting(ticket, Box::new(answers))
                })
            }
            Stage::Waiting(_, answers) => {
                let answer = answers.poll();
                shell.context().request_repaint_after(answers.due_in());
                match answer? {
                    Admission::Waiting => return None,
                    Admission::Admitted { card, is_new } => Ok(self.identify(card, is_new, shell)),
                    Admission::TurnedAway => {
                        Err(tr!("You were not let in. Ask your teacher, and try again."))
                    }
                }
            }
            Stage::Identifying { card, is_new, response } => match response.poll()? {
                Ok(Identity { class, student: Some(name) }) => {
                    let url = self.form.url().unwrap_or_default().to_owned();
                    let membership = Membership { url, card: card.clone(), class };
                    Ok(Stage::Placing(Arrival::new(name, membership, *is_new, shell)))
                }
                Ok(_) => Err(tr!("That is a teacher's key, and not a student's card.")),
                Err(error) => Err(error.to_string()),
            },
            _ => return None,
        })
    }

    /// Gives the next stage.
    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Stage> {
        match &mut self.stage {
            Stage::Form => Some(match self.form.ui(ui, shell)? {
                Attempt::Card(card) => self.identify(card, false, shell),
                Attempt::Name { name, door } => {
                    Stage::Knocking(self.client("", shell).call(&Knock { door, name }))
                }
            }),
            Stage::Knocking(_) | Stage::Identifying { .. } => {
                ui.ctx().request_repaint_after(LOOK_AGAIN);
                ui.heading(tr!("Asking the class's server…"));
                quiet(ui, tr!("Cancel")).then_some(Stage::Form)
            }
            Stage::Waiting(ticket, answers) => {
                waiting(ui, ticket);
                if let Some(error) = answers.error() {
                    banner(ui, Tone::Warning, error.to_string());
                }
                quiet(ui, tr!("Cancel")).then_some(Stage::Form)
            }
            Stage::Placing(arrival) => match arrival.ui(ui, shell)? {
                Ok(workspace) => {
                    shell.work_as(workspace);
                    Some(if arrival.is_new {
                        Stage::NewCard(arrival.clone())
                    } else {
                        Stage::Fetching
                    })
                }
                Err(error) => {
                    self.form.refuse(error.to_string());
                    Some(Stage::Form)
                }
            },
            Stage::NewCard(arrival) => new_card::ui(ui, arrival, shell).then_some(Stage::Fetching),
            Stage::Fetching => {
                ui.heading(tr!("Fetching your work…"));
                go_on_once_fetched(shell);
                None
            }
        }
    }
}

impl Page for Join {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match self.take_answer(shell) {
            Some(Ok(stage)) => self.stage = stage,
            Some(Err(reason)) => {
                self.form.refuse(reason);
                self.stage = Stage::Form;
            }
            None => {}
        }
        top_bar(ui, shell, &tr!("Join a class"), |_, _| {});
        if let Some(stage) = sheet(ui, 520.0, |ui| card(ui, |ui| self.content(ui, shell))) {
            self.stage = stage;
            ui.ctx().request_repaint();
        }
    }

    /// The card is not kept in the route.
    fn route(&self) -> Option<Route> {
        Some(Route::Join(Invitation { door: self.form.door(), ..Invitation::default() }))
    }
}

fn waiting(ui: &mut Ui, ticket: &Ticket) {
    ui.vertical_centered(|ui| {
        ui.heading(tr!("Wait until your teacher lets you in"));
        ui.label(tr!(
            "You are asking to join the class {class}. Your number is:",
            class = ticket.class
        ));
        let number = RichText::new(ticket.number.to_string()).font(bold(120.0));
        ui.add(Label::new(number.color(palette(ui).accent)));
    });
}

/// The lesson must not open before the work is there, or it would open at its beginning.
fn go_on_once_fetched(shell: &mut Shell) {
    let is_waiting = match &shell.syncer {
        Some(syncer) => !syncer.has_fetched() && syncer.state() == SyncState::Syncing,
        None => !shell.knows_membership,
    };
    if !is_waiting {
        let name = ClassSettings::for_student(&shell.workspace).lesson;
        shell.go(Route::Lesson { name, step: None });
    }
}
