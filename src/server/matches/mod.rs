//! The matches of all classes. They live in memory only, and end with the server.

mod limits;
mod referee;
mod room;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub use limits::MatchLimits;
pub(super) use room::{Room, Rules};

use self::referee::Venue;
use self::room::Seat;
use super::signals::Signals;
use super::store::ClassId;
use super::throttle::Throttle;
use crate::game::{Input, NO_SEAT, Screen};
use crate::remote::api::gallery::ExhibitId;
use crate::remote::api::matches::{Ending, MakeMoves, MatchId, Status};
use crate::remote::api::{Refusal, RefusalKind, StudentId};
use crate::tr;
use crate::workspace::{locked, now};

/// A student may make a dozen offers in a row, and then one every five seconds.
const OFFER_COST: Duration = Duration::from_secs(5);
const OFFER_BURST: Duration = Duration::from_secs(60);
/// A player may make 50 moves a second, and save up five seconds of that for a long stroke.
const MOVE_COST: Duration = Duration::from_millis(20);
const MOVE_BURST: Duration = Duration::from_secs(5);
const MAX_WAITING_MOVES: usize = 3 * MakeMoves::MAX_MOVES;
const MAX_KEY_LENGTH: usize = 20;
/// Of the finished matches, the oldest go first.
const MAX_FINISHED_PER_CLASS: usize = 60;
const MAX_RECORDED_BYTES: usize = 64 << 20;

type Rooms = BTreeMap<MatchId, Arc<Room>>;

pub(super) struct Matches {
    /// Take this before the state of any room.
    rooms: Mutex<Rooms>,
    /// It starts at the time, so that no link of an earlier run leads to a match of this one.
    next_id: AtomicU64,
    signals: Arc<Signals>,
    venue: Arc<Venue>,
    offers: Throttle<StudentId>,
    moves: Throttle<StudentId>,
}

impl Matches {
    pub fn new(signals: Arc<Signals>, paused: Arc<Mutex<HashSet<ClassId>>>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let venue = Venue { paused, limits: Mutex::default(), cores, referees: Arc::default() };
        Self {
            rooms: Mutex::default(),
            next_id: AtomicU64::new(now()),
            signals,
            venue: Arc::new(venue),
            offers: Throttle::new(OFFER_BURST),
            moves: Throttle::new(MOVE_BURST),
        }
    }

    /// For the matches that begin from now on.
    pub fn set_limits(&self, limits: MatchLimits) {
        *locked(&self.venue.limits) = limits;
    }

    /// The newest first.
    pub fn of_class(&self, class: ClassId) -> Vec<Arc<Room>> {
        self.tidied().values().rev().filter(|room| room.class == class).cloned().collect()
    }

    /// A match of another class is not found.
    pub fn find(&self, class: ClassId, id: MatchId) -> Result<Arc<Room>, Refusal> {
        find(&locked(&self.rooms), class, id)
    }

    pub fn offer(
        &self,
        class: ClassId,
        student: StudentId,
        rules: Rules,
        invited: Option<StudentId>,
    ) -> Result<MatchId, Refusal> {
        let mut players = vec![Some(student), invited];
        players.resize(rules.mode.manifest.seats.len(), None);
        self.open(&mut self.tidied(), class, student, Arc::new(rules), players)
    }

    pub fn accept(&self, class: ClassId, student: StudentId, id: MatchId) -> Result<(), Refusal> {
        let mut rooms = self.tidied();
        let room = find(&rooms, class, id)?;
        self.take_seat(&mut rooms, &room, student)
    }

    pub fn rematch(&self, old: &Room, student: StudentId) -> Result<MatchId, Refusal> {
        let mut rooms = self.tidied();
        if old.seat_of(Some(student)) == NO_SEAT {
            return Err(has_no_seat());
        }
        let state = old.state();
        let (status, open) = (state.status, state.rematch);
        let mut players: Vec<_> = state.seats.iter().map(|seat| seat.student).collect();
        drop(state);
        if let Some(room) = open.and_then(|id| rooms.get(&id)).cloned() {
            return self.take_seat(&mut rooms, &room, student).map(|()| room.id);
        }
        if !matches!(status, Status::Over(_)) {
            return Err(is_not_over());
        }
        players.rotate_right(1);
        let id = self.open(&mut rooms, old.class, student, old.rules.clone(), players)?;
        old.state().rematch = Some(id);
        old.notify_all();
        Ok(id)
    }

    pub fn leave(&self, class: ClassId, student: StudentId, id: MatchId) -> Result<(), Refusal> {
        let mut rooms = locked(&self.rooms);
        let room = find(&rooms, class, id)?;
        let seat = room.state().seat_of(Some(student)).ok_or_else(has_no_seat)?;
        leave(&mut rooms, &room, seat, Ending::Resigned(seat));
        Ok(())
    }

    /// Ends a running match, or takes an offer out of the lobby.
    pub fn stop(&self, room: &Room) {
        let mut rooms = locked(&self.rooms);
        match room.status() {
            Status::Offered => remove(&mut rooms, room),
            _ => room.end(Ending::ByTeacher),
        }
    }

    /// A student has been removed from the class. A mode of their own goes with them.
    pub fn forget(&self, student: StudentId) {
        let mut rooms = locked(&self.rooms);
        for room in rooms.clone().values() {
            let seat = room.state().seat_of(Some(student));
            if let Some(seat) = seat {
                leave(&mut rooms, room, seat, Ending::Removed(seat));
                room.state().seats[seat - 1] = Seat::default();
                room.notify_all();
            }
            if room.rules.author == Some(student) {
                remove(&mut rooms, room);
            }
        }
    }

    /// A mode has been taken out of the gallery, and nobody is to see it any more.
    pub fn forget_exhibit(&self, id: ExhibitId) {
        let mut rooms = locked(&self.rooms);
        for room in rooms.clone().values().filter(|room| room.rules.exhibit == Some(id)) {
            remove(&mut rooms, room);
        }
    }

    /// While the class is paused, moves are dropped.
    pub fn make_moves(
        &self,
        room: &Room,
        student: StudentId,
        call: MakeMoves,
    ) -> Result<(), Refusal> {
        let (seat, MakeMoves { screen, moves, .. }) = (room.seat_of(Some(student)), call);
        if seat == NO_SEAT {
            return Err(has_no_seat());
        }
        let size = room.rules.mode.manifest.board;
        let is_on_board =
            |x, y| (0..size.width as i64).contains(&x) && (0..size.height as i64).contains(&y);
        let is_possible = |input: &Input| match input {
            Input::Click(x, y) | Input::Drag(x, y) => is_on_board(*x, *y),
            Input::Key(key) => key.len() <= MAX_KEY_LENGTH,
            input => input.is_move(),
        };
        if moves.len() > MakeMoves::MAX_MOVES || !moves.iter().all(is_possible) {
            return Err(RefusalKind::Invalid.because(tr!(
                "A player can only click on the board, press keys and buttons, and pick tools, at most {most} at a time.",
                most = MakeMoves::MAX_MOVES
            )));
        }
        let is_paused = locked(&self.venue.paused).contains(&room.class);
        let cost = MOVE_COST * moves.len() as u32;
        let is_in_time = moves.is_empty() || self.moves.allows(student, cost);
        let mut state = room.state();
        let is_running = state.status == Status::Running;
        let own = &mut state.seats[seat - 1];
        own.heard = Some(Instant::now());
        let pointer = screen.pointer.filter(|(x, y)| is_on_board(*x, *y));
        own.screen = Screen { width: screen.width.clamp(1, 10_000), pointer, seat };
        if !is_in_time || own.moves.len() + moves.len() > MAX_WAITING_MOVES {
            return Err(too_frequent());
        }
        if is_running && !is_paused {
            own.moves.extend(moves);
        }
        drop(state);
        room.ring();
        Ok(())
    }

    /// Makes an offer. `players` are those for whom the seats are kept.
    fn open(
        &self,
        rooms: &mut Rooms,
        class: ClassId,
        student: StudentId,
        rules: Arc<Rules>,
        players: Vec<Option<StudentId>>,
    ) -> Result<MatchId, Refusal> {
        let most = locked(&self.venue.limits).matches;
        let is_others = |room: &&Arc<Room>| {
            !matches!(room.status(), Status::Over(_)) && room.seat_of(Some(student)) == NO_SEAT
        };
        if rooms.values().filter(is_others).count() >= most {
            return Err(RefusalKind::TooFrequent.because(tr!(
                "The server has {count} match already, which is the most. Try again when it has ended."
                    | "The server has {count} matches already, which is the most. Try again when one has ended.",
                count = most
            )));
        }
        if !self.offers.allows(student, OFFER_COST) {
            return Err(too_frequent());
        }
        let (id, seats) =
            (self.next_id.fetch_add(1, Ordering::Relaxed), players.into_iter().map(Seat::kept_for));
        let room = Arc::new(Room::new(id, class, rules, seats.collect(), self.signals.clone()));
        self.take_seat(rooms, &room, student)?;
        Ok(id)
    }

    /// The student leaves any other offer. With its last seat, the match begins.
    fn take_seat(
        &self,
        rooms: &mut Rooms,
        room: &Arc<Room>,
        student: StudentId,
    ) -> Result<(), Refusal> {
        if room.seat_of(Some(student)) != NO_SEAT {
            return Ok(());
        }
        let seat = room.state().seat_for(Some(student));
        let seat = seat.filter(|_| room.status() == Status::Offered).ok_or_else(|| {
            RefusalKind::Forbidden.because(tr!("This match has no seat left for you."))
        })?;
        for other in rooms.clone().values() {
            match (other.seat_of(Some(student)), other.status()) {
                (NO_SEAT, _) | (_, Status::Over(_)) => {}
                (seat, Status::Offered) => withdraw(rooms, other, seat),
                (_, Status::Running) => {
                    let reason = tr!("You are in a match already. Finish it first, or resign.");
                    return Err(RefusalKind::Forbidden.because(reason));
                }
            }
        }
        rooms.insert(room.id, room.clone());
        let mut state = room.state();
        (state.seats[seat - 1].student, state.seats[seat - 1].is_taken) = (Some(student), true);
        let is_full = state.seats.iter().all(|seat| seat.is_taken);
        if is_full {
            (state.status, state.since) = (Status::Running, Instant::now());
        }
        drop(state);
        if is_full {
            close_rematch(rooms, room.id);
            referee::spawn(room.clone(), self.venue.clone());
        }
        room.notify_all();
        Ok(())
    }

    /// The rooms, without the offers and finished matches whose time is up.
    fn tidied(&self) -> MutexGuard<'_, Rooms> {
        let (mut rooms, limits) = (locked(&self.rooms), *locked(&self.venue.limits));
        let (mut finished, mut bytes) = (HashMap::<ClassId, usize>::new(), 0);
        for room in rooms.clone().values().rev() {
            let state = room.state();
            let is_due = match state.status {
                Status::Offered => state.since.elapsed() > limits.offer,
                Status::Running => false,
                Status::Over(_) => {
                    let count = finished.entry(room.class).or_default();
                    *count += 1;
                    bytes += state.recording.as_ref().map_or(0, |json| json.len());
                    state.since.elapsed() > limits.kept
                        || *count > MAX_FINISHED_PER_CLASS
                        || bytes > MAX_RECORDED_BYTES
                }
            };
            drop(state);
            if is_due {
                remove(&mut rooms, room);
            }
        }
        rooms
    }
}

/// The referees end with the server.
impl Drop for Matches {
    fn drop(&mut self) {
        locked(&self.rooms).values().for_each(|room| room.end(Ending::ByTeacher));
    }
}

fn find(rooms: &Rooms, class: ClassId, id: MatchId) -> Result<Arc<Room>, Refusal> {
    rooms.get(&id).filter(|room| room.class == class).cloned().ok_or_else(|| {
        RefusalKind::NotFound.because(tr!(
            "This match is not there any more. It was called off or is long over, or the server was restarted."
        ))
    })
}

fn leave(rooms: &mut Rooms, room: &Room, seat: usize, ending: Ending) {
    match room.status() {
        Status::Offered => withdraw(rooms, room, seat),
        _ => room.end(ending),
    }
}

/// An offer cannot do without who made it or who was invited. Any other seat is free again.
fn withdraw(rooms: &mut Rooms, room: &Room, seat: usize) {
    let was_reserved = std::mem::take(&mut room.state().seats[seat - 1]).is_reserved;
    if was_reserved {
        remove(rooms, room);
    } else {
        room.notify_all();
    }
}

fn remove(rooms: &mut Rooms, room: &Room) {
    rooms.remove(&room.id);
    close_rematch(rooms, room.id);
    room.end(Ending::ByTeacher);
}

/// The offer with this id is open no more.
fn close_rematch(rooms: &Rooms, id: MatchId) {
    for room in rooms.values() {
        let closed = room.state().rematch.take_if(|rematch| *rematch == id);
        if closed.is_some() {
            room.notify_all();
        }
    }
}

fn has_no_seat() -> Refusal {
    RefusalKind::Forbidden.because(tr!("You have no seat in this match."))
}

pub(super) fn is_not_over() -> Refusal {
    RefusalKind::Forbidden.because(tr!("This match is not over yet."))
}

fn too_frequent() -> Refusal {
    RefusalKind::TooFrequent.because(tr!("That was too much at once. Try again in a moment."))
}
