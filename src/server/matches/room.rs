//! One match, from its offer to its end: what its players, its spectators and its referee share.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::base::Diagnostic;
use crate::base::language::{self, Catalog};
use crate::game::{Input, NO_SEAT, Screen};
use crate::mode::Mode;
use crate::remote::api::StudentId;
use crate::remote::api::gallery::ExhibitId;
use crate::remote::api::matches::{Ending, Listing, MatchId, PackedFrame, SeatListing, Status};
use crate::server::signals::{Signals, Topic};
use crate::server::store::{ClassId, Member, Store};
use crate::workspace::locked;

/// What a match is played by. A rematch has the same.
pub(in crate::server) struct Rules {
    pub mode: Mode,
    pub texts: Catalog,
    pub variant: String,
    /// The student who has sent the mode along, or has put it into the gallery.
    pub author: Option<StudentId>,
    pub exhibit: Option<ExhibitId>,
}

pub(in crate::server) struct Room {
    pub id: MatchId,
    pub class: ClassId,
    pub rules: Arc<Rules>,
    /// Nobody holds it while a script runs.
    state: Mutex<RoomState>,
    /// Wakes the referee.
    bell: Condvar,
    signals: Arc<Signals>,
}

pub(in crate::server) struct RoomState {
    pub status: Status,
    /// When it got that status.
    pub since: Instant,
    pub seats: Vec<Seat>,
    /// The newest for each seat, by its number. The spectator's is at [`NO_SEAT`], and is
    /// `None` if `draw` fails for it.
    pub frames: BTreeMap<usize, Option<PackedFrame>>,
    /// When a spectator has last asked for a frame.
    pub watched: Option<Instant>,
    /// The error that has ended it, by the code of its language.
    pub problems: BTreeMap<String, Diagnostic>,
    pub recording: Option<Arc<str>>,
    /// The open offer to play it again.
    pub rematch: Option<MatchId>,
    has_rung: bool,
}

/// It knows no name, so that a student's name is in the store alone.
#[derive(Default)]
pub(in crate::server) struct Seat {
    /// Who has it, or who it is kept for.
    pub student: Option<StudentId>,
    pub is_taken: bool,
    /// A seat that was kept for somebody cannot go to anybody else.
    pub is_reserved: bool,
    pub is_connected: bool,
    /// When its player's device was last heard.
    pub heard: Option<Instant>,
    pub screen: Screen,
    /// Those that the referee has yet to play.
    pub moves: VecDeque<Input>,
}

impl Seat {
    pub fn kept_for(student: Option<StudentId>) -> Self {
        Self { student, is_reserved: student.is_some(), ..Self::default() }
    }
}

impl Room {
    pub fn new(
        id: MatchId,
        class: ClassId,
        rules: Arc<Rules>,
        seats: Vec<Seat>,
        signals: Arc<Signals>,
    ) -> Self {
        let state = RoomState {
            status: Status::Offered,
            since: Instant::now(),
            seats,
            frames: BTreeMap::new(),
            watched: None,
            problems: BTreeMap::new(),
            recording: None,
            rematch: None,
            has_rung: false,
        };
        Self { id, class, rules, state: Mutex::new(state), bell: Condvar::new(), signals }
    }

    pub fn state(&self) -> MutexGuard<'_, RoomState> {
        locked(&self.state)
    }

    pub fn status(&self) -> Status {
        self.state().status
    }

    /// The seat that a member has taken. The teacher and all others have [`NO_SEAT`].
    pub fn seat_of(&self, student: Option<StudentId>) -> usize {
        let state = self.state();
        state.seat_of(student).filter(|seat| state.seats[seat - 1].is_taken).unwrap_or(NO_SEAT)
    }

    /// Whether a member may learn its secrets, once it is over.
    pub fn confides_in(&self, member: Member) -> bool {
        member.student.is_none() || self.seat_of(member.student) != NO_SEAT
    }

    /// The first ending counts.
    pub fn end(&self, ending: Ending) {
        let mut state = self.state();
        if state.status == Status::Running {
            (state.status, state.since) = (Status::Over(ending), Instant::now());
        }
        drop(state);
        self.ring();
        self.notify_all();
    }

    /// Only that seat hears of it, so that nobody can tell when the other side clicks.
    pub fn show(&self, seat: usize, frame: Option<PackedFrame>) {
        self.state().frames.insert(seat, frame);
        self.signals.notify(Topic::Seat(self.id, seat));
    }

    /// Its listing has changed.
    pub fn notify_all(&self) {
        for seat in 0..=self.rules.mode.manifest.seats.len() {
            self.signals.notify(Topic::Seat(self.id, seat));
        }
        self.signals.notify(Topic::Lobby(self.class));
    }

    /// Tells the referee that there is something to do.
    pub fn ring(&self) {
        self.state().has_rung = true;
        self.bell.notify_all();
    }

    /// The referee waits for at least `rest`, and then for the bell until `longest` is over.
    /// The end of the match cuts both short.
    pub fn wait(&self, rest: Duration, longest: Duration) {
        let is_running = |state: &mut RoomState| state.status == Status::Running;
        drop(self.bell.wait_timeout_while(self.state(), rest, is_running));
        let is_quiet = |state: &mut RoomState| is_running(state) && !state.has_rung;
        drop(self.bell.wait_timeout_while(self.state(), longest.saturating_sub(rest), is_quiet));
        self.state().has_rung = false;
    }

    /// In the language of the thread.
    pub fn listing(&self, store: &Store, member: Member) -> Listing {
        let Rules { mode, texts, variant, author, exhibit } = &*self.rules;
        let is_confidant = self.confides_in(member);
        let state = self.state();
        let students: Vec<_> = state.seats.iter().map(|seat| seat.student).collect();
        let seats = state.seats.iter().zip(&mode.manifest.seats).map(|(seat, label)| SeatListing {
            label: texts.translate(label),
            player: None,
            is_taken: seat.is_taken,
            is_connected: seat.is_connected,
        });
        let mut listing = Listing {
            id: self.id,
            mode: mode.name.clone(),
            is_shipped: author.is_none() && exhibit.is_none(),
            title: mode.manifest.match_title(variant, texts),
            seats: seats.collect(),
            own_seat: state.seat_of(member.student),
            status: state.status,
            has_recording: is_confidant && state.recording.is_some(),
            is_rematch_offered: state.rematch.is_some(),
        };
        // The referee must not wait for the store.
        drop(state);
        for (seat, student) in listing.seats.iter_mut().zip(students) {
            seat.player = student.and_then(|id| Some(store.student(self.class, id).ok()?.name));
        }
        listing
    }

    /// In the language of the thread, if the server has that.
    pub fn problem(&self) -> Option<Diagnostic> {
        let problems = &self.state().problems;
        problems.get(&language::current()).or(problems.get(language::ENGLISH)).cloned()
    }
}

impl RoomState {
    /// The seat that a student has, or that is kept for them.
    pub fn seat_of(&self, student: Option<StudentId>) -> Option<usize> {
        let index = self.seats.iter().position(|seat| student.is_some() && seat.student == student);
        Some(index? + 1)
    }

    /// The seat that a student would get by accepting.
    pub fn seat_for(&self, student: Option<StudentId>) -> Option<usize> {
        let free = || Some(self.seats.iter().position(|seat| seat.student.is_none())? + 1);
        self.seat_of(student).or_else(free)
    }
}
