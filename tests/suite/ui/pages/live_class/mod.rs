//! The teacher's view of a live class, on a server on loopback.

mod feedback;
mod hosting;
mod matches;
mod signing_in;
mod steering;
mod watching;

use egui::Vec2;
use lifelab::live::class::TeacherKey;
use lifelab::remote::Client;
use lifelab::remote::api::door::{Admission, AdmissionFeed, Knock, Ticket};
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use crate::server::{School, value_of};
use crate::ui::window::Window;

fn signed_in(school: &School, size: Vec2) -> Window {
    signed_in_with(school, Workspace::in_memory(), size)
}

fn signed_in_with(school: &School, workspace: Workspace, size: Vec2) -> Window {
    TeacherKey { url: school.url(), key: school.key.clone() }.save(&workspace).unwrap();
    let mut window = Window::with(workspace, Route::Teacher, size);
    // The tests' fonts lack most scripts.
    window.harness.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    window.harness.state_mut().go(Route::Teach(None));
    window.see("Let students in");
    window
}

fn knock(anybody: &Client, name: &str) -> Ticket {
    anybody.wait(&Knock { door: String::new(), name: name.into() }).unwrap()
}

fn answer_to(anybody: &Client, ticket: &Ticket) -> Admission {
    value_of(anybody, AdmissionFeed { secret: ticket.secret.clone() })
}

/// Waits until a visitor is let in, and gives the way to the server with their card.
fn let_in(window: &mut Window, anybody: &Client, ticket: &Ticket) -> Client {
    window.until("an answer", |_| answer_to(anybody, ticket) != Admission::Waiting);
    let Admission::Admitted { card, .. } = answer_to(anybody, ticket) else {
        panic!("turned away")
    };
    Client::new(anybody.url(), &card, std::sync::Arc::new(|| {}))
}
