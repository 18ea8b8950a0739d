//! Who sits where in a match, and how it has ended, in words.

use egui::{FontId, Ui};

use crate::remote::api::matches::{Ending, Listing, Status};
use crate::tr;
use crate::ui::theme::palette;
use crate::ui::widgets;

/// A seat's name, and its player's if that may be shown.
fn seat_name(listing: &Listing, seat: usize, shows_names: bool) -> String {
    let Some(seat) = listing.seats.get(seat.wrapping_sub(1)) else { return String::new() };
    match seat.player.as_ref().filter(|_| shows_names) {
        Some(player) => format!("{player} ({})", seat.label),
        None => seat.label.clone(),
    }
}

/// Each seat with how it stands.
pub fn seats(ui: &mut Ui, listing: &Listing, shows_names: bool) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal_wrapped(|ui| seats_in_row(ui, listing, shows_names));
    });
}

fn seats_in_row(ui: &mut Ui, listing: &Listing, shows_names: bool) {
    let colours = palette(ui);
    for (seat, number) in listing.seats.iter().zip(1..) {
        let name = seat_name(listing, number, shows_names);
        let (text, colour) = match listing.status {
            Status::Offered if seat.player.is_none() => (tr!("{name}: free", name), colours.weak),
            Status::Offered if !seat.is_taken => (tr!("{name}: invited", name), colours.weak),
            Status::Running if !seat.is_connected => {
                (tr!("{name}: not connected", name), colours.warning)
            }
            _ if listing.own_seat == Some(number) => (tr!("{name}: you", name), colours.accent),
            Status::Running => (tr!("{name}: connected", name), colours.good),
            _ => (name, colours.text),
        };
        let font = FontId::proportional(14.0);
        // A name is cut short only where a whole row has no room for it.
        let width = ui.painter().layout_no_wrap(text.clone(), font.clone(), colour).size().x;
        if width > ui.available_size_before_wrap().x && ui.cursor().left() > ui.max_rect().left() {
            ui.end_row();
        }
        widgets::name_label(ui, &text, font, colour);
        ui.add_space(10.0);
    }
}

pub fn ending(listing: &Listing, ending: Ending, shows_names: bool) -> String {
    let name = |seat| seat_name(listing, seat, shows_names);
    match ending {
        Ending::Finished { winner: None } => tr!("The match is over, with no winner."),
        Ending::Finished { winner } if winner == listing.own_seat => tr!("You have won."),
        Ending::Finished { winner: Some(seat) } => tr!("{name} has won.", name = name(seat)),
        Ending::Resigned(seat) if listing.own_seat == Some(seat) => tr!("You have resigned."),
        Ending::Resigned(seat) => tr!("{name} has resigned.", name = name(seat)),
        Ending::Removed(seat) => tr!("{name} is not in the class any more.", name = name(seat)),
        Ending::ByTeacher => tr!("The teacher has ended the match."),
        Ending::Idle => tr!("The match has ended, because nobody has moved for a long time."),
        Ending::TooLong => tr!("The match has ended, because it went on for too long."),
        Ending::TooCostly => {
            tr!(
                "The match has ended, because its scripts need too much of the server's time or memory."
            )
        }
        Ending::ScriptError => tr!("The match has ended, because a script has an error."),
    }
}
