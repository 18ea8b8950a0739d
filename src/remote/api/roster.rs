//! The teacher's list of students, their cards, and the teacher's key.

use serde::{Deserialize, Serialize};

use super::StudentId;

calls! {
    "add-students": AddStudents => Vec<Card>, 1 << 20;
    "rename-student": RenameStudent => ();
    "remove-student": RemoveStudent => ();
    "replace-card": ReplaceCard => Card;
    "replace-key": ReplaceKey => String;
    "print-cards": PrintCards => String, 256 << 10;
    "encode-qr": EncodeQr => QrCode;
}

/// The server keeps only its hash, so it is told once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub card: String,
}

/// Those who are on the list already are left as they are, and get no card.
#[derive(Serialize, Deserialize)]
pub struct AddStudents {
    /// A name a line, or a spreadsheet's CSV.
    pub list: String,
}

#[derive(Serialize, Deserialize)]
pub struct RenameStudent {
    pub student: StudentId,
    pub name: String,
}

/// With all their work, for good.
#[derive(Serialize, Deserialize)]
pub struct RemoveStudent {
    pub student: StudentId,
}

/// It ends the old card, and shuts out every device that the student was let in on.
#[derive(Serialize, Deserialize)]
pub struct ReplaceCard {
    pub student: StudentId,
}

/// Gives a new key for the teacher, and ends the old one.
#[derive(Serialize, Deserialize)]
pub struct ReplaceKey {}

/// Gives a page of cards to print and cut, as HTML.
#[derive(Serialize, Deserialize)]
pub struct PrintCards {
    /// Where students reach the server.
    pub url: String,
    pub cards: Vec<Card>,
}

#[derive(Serialize, Deserialize)]
pub struct EncodeQr {
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QrCode {
    /// Whether each module is dark, without the quiet zone.
    pub rows: Vec<Vec<bool>>,
}

/// The link on the projector, for a class's code.
pub fn door_link(url: &str, door: &str) -> String {
    format!("{url}/#join/{door}")
}

/// The link in a card's QR code. A browser sends no part of it after the `#` to any server.
pub fn card_link(url: &str, card: &str) -> String {
    format!("{url}/#card/{}", card.replace(' ', "-"))
}

/// The link that opens the teacher's view.
pub fn key_link(url: &str, key: &str) -> String {
    format!("{url}/#teach/{}", key.replace(' ', "-"))
}
