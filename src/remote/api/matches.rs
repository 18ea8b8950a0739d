//! Matches across the class: the lobby, a seat's frames and its moves.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use super::StudentId;
use super::gallery::ExhibitId;
use crate::base::Diagnostic;
use crate::base::language::Catalog;
use crate::game::{Effect, Game, Input, Screen, View};
use crate::mode::Manifest;

calls! {
    "offer-match": OfferMatch => MatchId, 2 * OfferMatch::MAX_MODE_BYTES;
    "accept-match": AcceptMatch => ();
    "leave-match": LeaveMatch => ();
    "rematch": Rematch => MatchId;
    "end-match": EndMatch => ();
    "make-moves": MakeMoves => ();
    "fetch-recording": FetchRecording => String;
}

feeds! {
    "lobby": LobbyFeed => Lobby;
    "match": MatchFeed => MatchNews;
}

/// It is never given twice on one server.
pub type MatchId = u64;

/// Takes the first seat of a new match, in place of any offer that the student has made before.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct OfferMatch {
    /// The name of the mode's folder.
    pub mode: String,
    /// By their paths below that folder. A shipped mode runs as shipped, whatever is here.
    pub files: BTreeMap<String, String>,
    /// A mode of the class's gallery, in place of those two.
    #[serde(default)]
    pub exhibit: Option<ExhibitId>,
    pub variant: String,
    /// Who the second seat is kept for.
    pub invited: Option<StudentId>,
}

impl OfferMatch {
    /// For the paths and texts of all files together.
    pub const MAX_MODE_BYTES: usize = 300_000;
}

/// The match begins when its last seat is taken.
#[derive(Serialize, Deserialize)]
pub struct AcceptMatch {
    pub id: MatchId,
}

/// Takes an offer back, turns an invitation down, or resigns.
#[derive(Serialize, Deserialize)]
pub struct LeaveMatch {
    pub id: MatchId,
}

/// Offers a finished match again to its players, each in the next seat, or accepts that offer.
#[derive(Serialize, Deserialize)]
pub struct Rematch {
    pub id: MatchId,
}

/// For the teacher.
#[derive(Serialize, Deserialize)]
pub struct EndMatch {
    pub id: MatchId,
}

/// The seat is the caller's, whatever the screen says. With no moves, it tells that they are there.
#[derive(Serialize, Deserialize)]
pub struct MakeMoves {
    pub id: MatchId,
    pub screen: Screen,
    pub moves: Vec<Input>,
}

impl MakeMoves {
    pub const MAX_MOVES: usize = 100;
}

/// A finished match as a saved game. It shows all secrets, so only players and teacher get it.
#[derive(Serialize, Deserialize)]
pub struct FetchRecording {
    pub id: MatchId,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LobbyFeed {}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// The newest first. A student gets no offer that is only for others.
    pub matches: Vec<Listing>,
    /// Whom the caller can invite, with their names.
    pub classmates: Vec<(StudentId, String)>,
}

/// A match as one member of the class sees it, in their language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub id: MatchId,
    /// The name of the mode's folder.
    pub mode: String,
    /// Any other mode can call itself what it likes.
    pub is_shipped: bool,
    /// That of the mode, with the variant.
    pub title: String,
    pub seats: Vec<SeatListing>,
    /// The caller's seat, from 1. It may only be kept for them so far.
    pub own_seat: Option<usize>,
    pub status: Status,
    /// Whether the caller can fetch one.
    pub has_recording: bool,
    /// Whether a player has offered a rematch, which is still open.
    pub is_rematch_offered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatListing {
    /// What the mode calls it.
    pub label: String,
    /// The name of who has it, or of who it is kept for.
    pub player: Option<String>,
    pub is_taken: bool,
    pub is_connected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Offered,
    Running,
    Over(Ending),
}

/// Why a match is over. Numbers are seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The scripts have set `game.outcome`.
    Finished {
        winner: Option<usize>,
    },
    Resigned(usize),
    /// The player has been removed from the class.
    Removed(usize),
    ByTeacher,
    /// Nobody has moved for too long.
    Idle,
    TooLong,
    /// The scripts have taken too much of the server's time or memory.
    TooCostly,
    ScriptError,
}

/// A player gets the frames of their seat, and everybody else the spectator's.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchFeed {
    pub id: MatchId,
    /// The look never changes, so it is sent only until the caller has it.
    pub has_look: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchNews {
    pub listing: Listing,
    pub is_paused: bool,
    pub look: Option<ModeLook>,
    pub frame: Option<PackedFrame>,
    /// The mode's `draw` fails for spectators.
    pub cannot_be_watched: bool,
    /// The error that has ended it. It may quote secrets, so spectators do not get it.
    pub problem: Option<Diagnostic>,
}

/// What it takes to draw a mode's frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModeLook {
    pub manifest: Manifest,
    pub texts: Catalog,
}

/// All that one seat gets of a game: see [`Game::shown_to`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatFrame {
    pub game: Game,
    pub view: View,
    /// The newest ones, since a slow device misses frames.
    pub effects: Vec<Effect>,
    /// How many there have been in all.
    pub effect_count: usize,
}

/// A [`SeatFrame`] as JSON, deflated, in Base64. That is about a fifth of its size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedFrame(pub String);

impl PackedFrame {
    /// More than the JSON of the largest view that a script can draw.
    const MAX_BYTES: u64 = 16 << 20;

    pub fn of(frame: &SeatFrame) -> Self {
        let json = serde_json::to_vec(frame).expect("a frame is plain data");
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let deflated = encoder.write_all(&json).and_then(|()| encoder.finish());
        Self(STANDARD_NO_PAD.encode(deflated.expect("writing to memory cannot fail")))
    }

    pub fn unpack(&self) -> Option<SeatFrame> {
        let (deflated, mut json) = (STANDARD_NO_PAD.decode(&self.0).ok()?, Vec::new());
        DeflateDecoder::new(&deflated[..]).take(Self::MAX_BYTES).read_to_end(&mut json).ok()?;
        serde_json::from_slice(&json).ok()
    }
}

impl Listing {
    /// Whether the caller has taken a seat.
    pub fn is_own(&self) -> bool {
        let seat = self.own_seat.and_then(|seat| self.seats.get(seat.checked_sub(1)?));
        seat.is_some_and(|seat| seat.is_taken)
    }
}
