//! Plays one match on a thread of its own. It is the only part of a match that runs scripts.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::limits::MatchLimits;
use super::room::Room;
use crate::base::{Diagnostic, language};
use crate::game::{Effect, Game, Input, Memory, NO_SEAT, Screen, View};
use crate::mode::Session;
use crate::remote::api::LONGEST_WAIT;
use crate::remote::api::matches::{Ending, PackedFrame, SeatFrame, Status};
use crate::server::store::ClassId;
use crate::service::STACK_BYTES;
use crate::workspace::locked;

/// The least time between two frames of a seat. A game of ten generations a second loses none.
const FRAME_INTERVAL: Duration = Duration::from_millis(90);
/// Large frames come less often, so that a seat gets at most this much.
const BYTES_PER_SECOND: f64 = 40_000.0;
/// How often it looks at the limits and the pause while nothing happens.
const LONGEST_SLEEP: Duration = Duration::from_millis(250);
/// Timers run for this long between two looks at the players' moves.
const SLICE: Duration = Duration::from_millis(40);
/// After a stall, a game catches up by at most this many milliseconds.
const MAX_CAUGHT_UP: u64 = 200;
/// A device that is there says so more often than this.
const AWAY_AFTER: Duration = Duration::from_secs(8);
/// A frame repeats the effects of this long, and at most so many.
const EFFECTS_SPAN: Duration = Duration::from_secs(1);
const MAX_EFFECTS: usize = 50;
/// A match gets at most a quarter of a core. It may be ahead of that by this much.
const LEAST_SLOWDOWN: f64 = 4.0;
const BURST: Duration = Duration::from_secs(2);

/// What all referees share.
pub(super) struct Venue {
    pub paused: Arc<Mutex<HashSet<ClassId>>>,
    pub limits: Mutex<MatchLimits>,
    pub cores: usize,
    /// Each referee holds a clone, so that they can count themselves.
    pub referees: Arc<()>,
}

/// Why the referee stops.
struct Stop {
    ending: Ending,
    problems: BTreeMap<String, Diagnostic>,
}

struct Referee<'a> {
    room: &'a Room,
    venue: &'a Venue,
    limits: MatchLimits,
    session: Session,
    /// By the number of their seat.
    viewers: Vec<Viewer>,
    /// The key of the numbers that things get in frames.
    disguise: RandomState,
    recorded_bytes: usize,
}

/// A seat, or the spectators.
#[derive(Default)]
struct Viewer {
    screen: Screen,
    /// The last view, with the session's revision and the screen that it was drawn for.
    drawn: Option<((u64, Screen), Rc<View>)>,
    sent: Option<((u64, Screen), SeatFrame)>,
    next_frame: Option<Instant>,
    effects: VecDeque<(Instant, Effect)>,
    effect_count: usize,
    /// `draw` has failed for the spectators. That must not let them end the match.
    is_blind: bool,
}

pub(super) fn spawn(room: Arc<Room>, venue: Arc<Venue>) {
    let same_room = room.clone();
    let run = move || {
        let _counted = venue.referees.clone();
        if catch_unwind(AssertUnwindSafe(|| referee(&room, &venue))).is_err() {
            room.end(Ending::ScriptError);
        }
    };
    if std::thread::Builder::new()
        .name("referee".into())
        .stack_size(STACK_BYTES)
        .spawn(run)
        .is_err()
    {
        same_room.end(Ending::TooCostly);
    }
}

fn referee(room: &Room, venue: &Venue) {
    let stop = match Referee::begin(room, venue) {
        Ok(mut referee) => {
            let stop = referee.play_to_the_end();
            room.state().recording = Some(referee.session.recording().to_json().into());
            stop
        }
        Err(stop) => stop,
    };
    room.state().problems = stop.problems;
    room.end(stop.ending);
}

impl<'a> Referee<'a> {
    fn begin(room: &'a Room, venue: &'a Venue) -> Result<Self, Stop> {
        // All 64 bits, so that nobody finds the seed by trying.
        let seed = RandomState::new().hash_one(room.id);
        let session = explained(|| {
            let mut session = Session::start(room.rules.mode.clone(), seed, Memory::new())?;
            if session.problem().is_none() {
                session.send(Input::Match(room.rules.variant.clone()));
            }
            session.problem().cloned().map_or(Ok(session), Err)
        })?;
        let viewer =
            |seat| Viewer { screen: Screen { seat, ..Screen::default() }, ..Viewer::default() };
        Ok(Self {
            room,
            venue,
            limits: *locked(&venue.limits),
            viewers: (0..=session.game().seats.len()).map(viewer).collect(),
            session,
            disguise: RandomState::new(),
            recorded_bytes: 0,
        })
    }

    fn play_to_the_end(&mut self) -> Stop {
        let Err(stop) = self.play();
        // After an error, drawing once more might run away once more.
        if stop.ending == Ending::ScriptError {
            return stop;
        }
        (0..self.viewers.len()).try_for_each(|seat| self.send_frame(seat)).err().unwrap_or(stop)
    }

    fn play(&mut self) -> Result<std::convert::Infallible, Stop> {
        let (mut age, mut last_move) = (Duration::ZERO, Duration::ZERO);
        let (mut last_look, mut rested_at) = (Instant::now(), Instant::now());
        let mut used = Duration::ZERO;
        loop {
            let (moves, have_all_come) = self.look_at_seats()?;
            let passed = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            let is_paused = locked(&self.venue.paused).contains(&self.room.class);
            if !is_paused {
                let before = age.as_millis();
                age += passed;
                if have_all_come {
                    self.pass_time((age.as_millis() - before) as u64)?;
                }
                for (seat, input) in moves {
                    self.play_move(seat, input)?;
                    last_move = age;
                }
                self.session.play_bot();
                self.take_stock()?;
            }
            let next_frame = self.send_frames()?;
            let work = ThreadTime::now().as_duration().saturating_sub(used);
            used += work;
            self.check_limits(age, age - last_move, used)?;
            rested_at = rested_at.max(last_look) + work.mul_f64(self.slowdown());
            let rest = rested_at.saturating_duration_since(Instant::now() + BURST);
            let next_ring = self.session.wakes_in().filter(|_| have_all_come && !is_paused);
            let next_bot = self.session.bot_question().filter(|_| !is_paused).map(|_| 0);
            let next_hook = next_ring.into_iter().chain(next_bot).map(Duration::from_millis);
            self.room.wait(rest, next_hook.chain(next_frame).fold(LONGEST_SLEEP, Duration::min));
        }
    }

    /// All matches together get at most half of the cores, which leaves the rest for saving.
    fn slowdown(&self) -> f64 {
        let referees = Arc::strong_count(&self.venue.referees) - 1;
        LEAST_SLOWDOWN.max(2.0 * referees as f64 / self.venue.cores as f64)
    }

    fn check_limits(&self, age: Duration, idle: Duration, used: Duration) -> Result<(), Ending> {
        let limits = &self.limits;
        if idle > limits.idle {
            Err(Ending::Idle)
        } else if age > limits.length || self.recorded_bytes > limits.bytes {
            Err(Ending::TooLong)
        } else if used > limits.processor_time {
            Err(Ending::TooCostly)
        } else {
            Ok(())
        }
    }

    /// Gives one move of each seat, so that none has to wait behind another's many. Also gives
    /// whether every player has opened the match, before which no time passes.
    fn look_at_seats(&mut self) -> Result<(Vec<(usize, Input)>, bool), Ending> {
        let mut state = self.room.state();
        if let Status::Over(ending) = state.status {
            return Err(ending);
        }
        let (mut moves, mut has_changed) = (Vec::new(), false);
        for (seat, number) in state.seats.iter_mut().zip(1..) {
            self.viewers[number].screen = Screen { seat: number, ..seat.screen };
            moves.extend(seat.moves.pop_front().map(|input| (number, input)));
            let is_connected = seat.heard.is_some_and(|heard| heard.elapsed() < AWAY_AFTER);
            has_changed |= std::mem::replace(&mut seat.is_connected, is_connected) != is_connected;
        }
        let have_all_come = state.seats.iter().all(|seat| seat.heard.is_some());
        let has_more = state.seats.iter().any(|seat| !seat.moves.is_empty());
        drop(state);
        if has_more {
            self.room.ring();
        }
        if has_changed {
            self.room.notify_all();
        }
        Ok((moves, have_all_come))
    }

    fn pass_time(&mut self, milliseconds: u64) -> Result<(), Stop> {
        let most = self.session.wakes_in().unwrap_or(0).saturating_add(MAX_CAUGHT_UP);
        let began = Instant::now();
        let go_on = |game: &Game| game.outcome.is_empty() && began.elapsed() < SLICE;
        self.session.pass_time_while(milliseconds.min(most), go_on);
        self.take_stock()
    }

    /// A move that the seat's view does not offer is dropped. It may be meant for an older frame.
    fn play_move(&mut self, seat: usize, input: Input) -> Result<(), Stop> {
        if self.session.program().hears(&input) && self.view(seat)?.offers(&input) {
            let input = input.by_seat(seat);
            self.recorded_bytes += serde_json::to_string(&input).map_or(0, |json| json.len());
            self.session.send(input);
        }
        self.take_stock()
    }

    /// Shares out the effects of the last hooks, and stops if they have ended the match.
    fn take_stock(&mut self) -> Result<(), Stop> {
        if let Some(problem) = self.session.problem() {
            let again = || match self.session.last_input() {
                Some((game, input)) => self.session.program().apply(&mut game.clone(), input),
                None => Ok(()),
            };
            return Err(Stop::at(problem.clone(), again));
        }
        self.session.forget_moments();
        for effect in self.session.take_effects() {
            for viewer in self.viewers.iter_mut().filter(|it| effect.is_for(it.screen.seat)) {
                viewer.effects.push_back((Instant::now(), effect.clone()));
                viewer.effects.drain(..viewer.effects.len().saturating_sub(MAX_EFFECTS));
                viewer.effect_count += 1;
            }
        }
        let game = self.session.game();
        if game.weight() > self.limits.bytes {
            Err(Ending::TooCostly.into())
        } else if game.outcome.is_empty() {
            Ok(())
        } else {
            let winner = (1..=game.seats.len()).find(|seat| *seat as i64 == game.turns.winner);
            Err(Ending::Finished { winner }.into())
        }
    }

    /// What a seat's view depends on.
    fn moment_for(&self, seat: usize) -> (u64, Screen) {
        (self.session.revision(), self.viewers[seat].screen)
    }

    fn view(&mut self, seat: usize) -> Result<Rc<View>, Stop> {
        let moment = self.moment_for(seat);
        if let Some((_, view)) = self.viewers[seat].drawn.as_ref().filter(|it| it.0 == moment) {
            return Ok(view.clone());
        }
        let view =
            Rc::new(explained(|| self.session.program().draw(self.session.game(), moment.1))?);
        self.viewers[seat].drawn = Some((moment, view.clone()));
        Ok(view)
    }

    /// Sends the frames that are due, and gives how long it is until the next one is.
    fn send_frames(&mut self) -> Result<Option<Duration>, Stop> {
        let is_watched =
            self.room.state().watched.is_some_and(|it| it.elapsed() < 2 * LONGEST_WAIT);
        let mut waits = Vec::new();
        for seat in usize::from(!is_watched)..self.viewers.len() {
            let viewer = &self.viewers[seat];
            let wait = viewer.next_frame.and_then(|due| due.checked_duration_since(Instant::now()));
            match wait {
                _ if viewer.sent.as_ref().is_some_and(|it| it.0 == self.moment_for(seat)) => {}
                Some(wait) => waits.push(wait),
                None => self.send_frame(seat)?,
            }
        }
        Ok(waits.into_iter().min())
    }

    fn send_frame(&mut self, seat: usize) -> Result<(), Stop> {
        if self.viewers[seat].is_blind {
            return Ok(());
        }
        let view = match self.view(seat) {
            Err(_) if seat == NO_SEAT => {
                self.viewers[seat].is_blind = true;
                self.room.show(seat, None);
                return Ok(());
            }
            view => view?,
        };
        let disguise = |number| self.disguise.hash_one(number) as u32;
        let (game, view) = self.session.game().shown_to(seat, &view, disguise);
        let (moment, now) = (self.moment_for(seat), Instant::now());
        let viewer = &mut self.viewers[seat];
        viewer.effects.retain(|(made, _)| now - *made < EFFECTS_SPAN);
        let effects = viewer.effects.iter().map(|(_, effect)| effect.clone()).collect();
        let frame = SeatFrame { game, view, effects, effect_count: viewer.effect_count };
        let is_known = viewer.sent.as_ref().is_some_and(|(_, sent)| {
            (&sent.game, &sent.view, sent.effect_count)
                == (&frame.game, &frame.view, frame.effect_count)
        });
        let mut pause = FRAME_INTERVAL;
        if !is_known {
            let packed = PackedFrame::of(&frame);
            pause = pause.max(Duration::from_secs_f64(packed.0.len() as f64 / BYTES_PER_SECOND));
            self.room.show(seat, Some(packed));
        }
        (viewer.sent, viewer.next_frame) = (Some((moment, frame)), Some(now + pause));
        Ok(())
    }
}

fn explained<T>(work: impl Fn() -> Result<T, Diagnostic>) -> Result<T, Stop> {
    work().map_err(|problem| Stop::at(problem, || work().map(drop)))
}

impl Stop {
    /// An error is made in one language, so `again` repeats it for each of the others.
    fn at(problem: Diagnostic, again: impl Fn() -> Result<(), Diagnostic>) -> Self {
        let others = language::built_in().into_iter().filter(|code| code != language::ENGLISH);
        let repeat = |code: String| Some((code.clone(), language::speaking(&code, &again).err()?));
        let mut problems: BTreeMap<_, _> = others.filter_map(repeat).collect();
        problems.insert(language::ENGLISH.to_owned(), problem);
        Self { ending: Ending::ScriptError, problems }
    }
}

impl From<Ending> for Stop {
    fn from(ending: Ending) -> Self {
        Self { ending, problems: BTreeMap::new() }
    }
}
