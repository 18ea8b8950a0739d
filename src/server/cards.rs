//! QR codes, and the page of cards that a teacher prints.

use maud::{Markup, html};

use crate::lesson::print::html::page;
use crate::remote::api::roster::{Card, QrCode, card_link};
use crate::tr;

/// `None` for a text that is too long for one.
pub(super) fn qr_code(text: &str) -> Option<QrCode> {
    let code = qrcode::QrCode::new(text).ok()?;
    let is_dark = |row: &[qrcode::Color]| row.iter().map(|it| *it == qrcode::Color::Dark).collect();
    Some(QrCode { rows: code.to_colors().chunks(code.width()).map(is_dark).collect() })
}

/// `url` is where students reach the server.
pub fn sheet_of_cards(class: &str, url: &str, cards: &[Card]) -> String {
    let body = html! {
        @for Card { name, card } in cards {
            section {
                @if let Some(code) = qr_code(&card_link(url, card)) { (picture(&code)) }
                div {
                    h2 { bdi { (name) } }
                    p { bdi { (class) } " · " (url) }
                    p { code { (card) } }
                    p { (tr!("These words open your work. Keep them to yourself.")) }
                }
            }
        }
    };
    page("cards", &tr!("Cards for {class}", class), body)
}

fn picture(code: &QrCode) -> Markup {
    let mut path = String::new();
    for (y, row) in code.rows.iter().enumerate() {
        for (x, _) in row.iter().enumerate().filter(|(_, is_dark)| **is_dark) {
            path += &format!("M{x} {y}h1v1h-1z");
        }
    }
    let side = code.rows.len() + 8;
    html! {
        svg viewBox=(format!("-4 -4 {side} {side}")) shape-rendering="crispEdges" { path d=(path) {} }
    }
}
