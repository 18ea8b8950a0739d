//! Getting in without a card: the teacher opens the door, a student knocks, and is let in.

use serde::{Deserialize, Serialize};

use super::StudentId;

calls! {
    "set-door": SetDoor => ();
    "knock": Knock => Ticket;
    "admit": Admit => ();
    "admit-as": AdmitAs => ();
    "turn-away": TurnAway => ();
}

feeds! {
    "admission": AdmissionFeed => Admission;
}

/// Closing it turns away all who wait. It is closed whenever the server starts.
#[derive(Serialize, Deserialize)]
pub struct SetDoor {
    pub is_open: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Knock {
    /// The class's code. It may be empty while only one door is open.
    pub door: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub class: String,
    /// See [`Visitor::number`].
    pub number: u32,
    pub secret: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AdmissionFeed {
    /// The ticket's.
    pub secret: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admission {
    Waiting,
    /// The card of a new student is theirs to write down. A student on the list keeps their own
    /// card, and this one is only for the device.
    Admitted {
        card: String,
        is_new: bool,
    },
    /// Also for a ticket that is unknown or too old.
    TurnedAway,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    /// It is on their screen too, so that the teacher can tell two of one name apart.
    pub number: u32,
    /// As they typed it.
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Admit {
    pub visitor: u32,
    /// Who they are on the list. `None` makes them a new student.
    pub student: Option<StudentId>,
}

/// Makes a visitor a new student under a name of the teacher's choice, as a second Mia needs.
#[derive(Serialize, Deserialize)]
pub struct AdmitAs {
    pub visitor: u32,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct TurnAway {
    pub visitor: u32,
}
