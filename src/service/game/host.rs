//! Plays the requests of one screen on its session, and tells the screen what has changed.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{Answer, Explanation, Frame, Opening, Query, Reply, Request, Snapshot, Topic};
use crate::base::Diagnostic;
use crate::game::{BotQuestion, Input, NO_SEAT, Screen};
use crate::mode::{Mode, Recording, Session, SessionStack};
use crate::script::Console;
use crate::tr;
use crate::workspace::Workspace;

/// Timers run for this long between two frames. A game that needs more runs slower.
const SLICE: Duration = Duration::from_millis(40);

/// While only timers run, snapshots take this many bytes for each millisecond of the game. A
/// usual game then has one at every ring, and a very large one is not slowed by them.
const SNAPSHOT_BYTES_A_MILLISECOND: u64 = 2_000;

#[derive(Default)]
pub struct Host {
    stack: Option<SessionStack>,
    /// A new game whose code did not load. The next reload tries again.
    refused: Option<Opening>,
    screen: Screen,
    topic: Option<Topic>,
    console: Console,
    /// A hook has failed, and the screen has not shown that yet. What the player has done meanwhile
    /// must not wipe the error away, nor run away again.
    has_unseen_failure: bool,
    handled: usize,
    replies: Vec<Reply>,
    sent: Sent,
}

/// What the screen has been told.
#[derive(Default)]
struct Sent {
    mode: Option<Arc<Mode>>,
    /// The number of the game, its revision, and whether it was played.
    snapshot: Option<(u64, u64, bool)>,
    /// How many milliseconds are still to pass before timers alone call for another snapshot.
    snapshot_pause: u64,
    question: Option<(Arc<Mode>, BotQuestion)>,
}

impl Host {
    pub fn handle(&mut self, request: Request) {
        self.handled += 1;
        // The player's own moves are in a snapshot at once.
        self.sent.snapshot_pause = match request {
            Request::Tick(passed) => self.sent.snapshot_pause.saturating_sub(passed),
            Request::Screen(_) => self.sent.snapshot_pause,
            _ => 0,
        };
        if matches!(request, Request::Restart { .. } | Request::UndoRestart | Request::ShowCheck(_))
        {
            // The game is about to make way for another.
            self.send_snapshot();
        }
        match request {
            Request::Open(opening) => self.open(opening),
            Request::Reload(mode) if self.stack.is_none() => {
                if let Some(Opening::New { seed, memory, code, .. }) = self.refused.take() {
                    self.open(Opening::New { mode, seed, memory, code });
                }
            }
            Request::Screen(screen) => self.screen = screen,
            Request::Why(topic) => self.topic = topic,
            Request::Ask(query) => {
                let session = self.stack.as_ref().map(|stack| &stack.current.session);
                let answer = session.map(|it| answer(it, &mut self.console, query));
                self.replies.push(Reply::Answer(answer.map(Box::new)));
            }
            request => self.play(request),
        }
    }

    fn open(&mut self, opening: Opening) {
        match stack_of(opening.clone()) {
            Ok(stack) => self.stack = Some(stack),
            Err(problem) => {
                self.refused = Some(opening);
                self.replies.push(Reply::Refused(Box::new(problem)));
            }
        }
    }

    fn play(&mut self, request: Request) {
        let Some(stack) = &mut self.stack else { return };
        let is_held = stack.is_held();
        let session = &mut stack.current.session;
        let is_move = matches!(request, Request::Input(_) | Request::Key { .. } | Request::Tick(_));
        match request {
            Request::Open(_) | Request::Screen(_) | Request::Why(_) | Request::Ask(_) => {}
            Request::SawFailure => self.has_unseen_failure = false,
            _ if is_move && self.has_unseen_failure => return,
            Request::Input(input) => {
                if is_offered(session, self.screen, &input) {
                    send(stack, self.screen, input);
                }
            }
            Request::Key { key, is_repeat } => {
                let view = session.view(self.screen);
                match view.input_for_key(&key) {
                    input if key == "escape" && !is_used(session, self.screen, &input) => {
                        self.replies.push(Reply::Escaped);
                    }
                    input @ Input::Key(_) => send(stack, self.screen, input),
                    _ if is_repeat => {}
                    input => send(stack, self.screen, input),
                }
            }
            Request::Tick(_) if is_held => return,
            Request::Tick(passed) => {
                let began = Instant::now();
                session.pass_time_while(passed, |_| began.elapsed() <= SLICE);
            }
            Request::BotMove(question, reply) => {
                self.sent.question = None;
                if session.bot_question() == Some(&question) {
                    session.settle(*reply);
                }
            }
            Request::Reload(mode) => stack.reload(Arc::unwrap_or_clone(mode)),
            Request::Today(mode) => stack.compare_scripts_with(Arc::unwrap_or_clone(mode)),
            Request::Stored { memory, changes } => stack.note_stored(memory, changes),
            Request::Pause(problem) => session.pause_at(*problem),
            Request::Resume => {
                if session.is_rewound() {
                    session.stop_watching();
                }
                session.resume();
                stack.release();
            }
            Request::Restart { seed } => stack.restart(seed),
            Request::UndoRestart => stack.undo_restart(),
            Request::ShowCheck(case) => stack.show_check(case),
            Request::ReplayCall { makes_call } => stack.replay_call(makes_call),
            Request::ReloadCheck(mode) => stack.reload_check(mode),
            Request::LeaveCheck => stack.leave_check(),
            Request::Rewind(position) => session.rewind_to(position),
            Request::ReplayRest => session.replay_rest(),
            Request::Skip => {
                let began = Instant::now();
                session.watch_while(|_| began.elapsed() < SLICE);
            }
            Request::StopWatching => session.stop_watching(),
        }
        if is_move && stack.current.session.problem().is_some() {
            self.has_unseen_failure = true;
            self.replies.push(Reply::Failed);
        }
    }

    /// The replies to all requests since the last call, with one frame for them all.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        if self.handled > 0 {
            self.send_frame();
            self.send_snapshot();
            self.replies.push(Reply::Handled(std::mem::take(&mut self.handled)));
        }
        std::mem::take(&mut self.replies)
    }

    fn send_frame(&mut self) {
        let Some(stack) = &mut self.stack else { return };
        let changes = stack.share_memory();
        let frame = frame_of(stack, self.screen, self.topic);
        let session = &stack.current.session;
        if self.sent.mode.as_ref().is_none_or(|sent| !Arc::ptr_eq(sent, session.mode())) {
            self.sent.mode = Some(session.mode().clone());
            self.replies.push(Reply::Mode(session.mode().clone()));
        }
        // The screen needs the mode to know where these belong.
        if !changes.is_empty() {
            self.replies.push(Reply::Remembered(changes));
        }
        let question = session.bot_question().map(|it| (session.mode().clone(), it.clone()));
        if self.sent.question != question {
            self.sent.question = question;
            self.replies.extend(session.bot_job().map(|job| Reply::Bot(Box::new(job))));
        }
        self.replies.push(Reply::Frame(Box::new(frame)));
    }

    fn send_snapshot(&mut self) {
        let Some(stack) = self.stack.as_ref().filter(|stack| !stack.shows_check()) else { return };
        let (game, session) = (&stack.current, &stack.current.session);
        let state = Some((game.number, session.revision(), game.was_played));
        let can_wait = self.sent.snapshot_pause > 0 && session.wakes_in().is_some();
        if self.sent.snapshot == state || session.is_watching() || can_wait {
            return;
        }
        let save: Arc<str> = session.whole_recording().to_json().into();
        self.sent.snapshot = state;
        self.sent.snapshot_pause = save.len() as u64 / SNAPSHOT_BYTES_A_MILLISECOND;
        let (number, was_played) = (game.number, game.was_played);
        self.replies.push(Reply::Snapshot(Snapshot { number, save, was_played }));
    }
}

fn stack_of(opening: Opening) -> Result<SessionStack, Diagnostic> {
    let read = |save: &str| {
        Recording::read(save.as_bytes()).map_err(|error| Diagnostic::in_file("", error.to_string()))
    };
    // The saved games that come here have their scripts in them.
    let nowhere = Workspace::in_memory();
    Ok(match opening {
        Opening::New { mode, seed, memory, code } => {
            let mut session = Session::start(Arc::unwrap_or_clone(mode), seed, memory)?;
            if let Some(data) = code {
                if !session.program().has_hook("on_code") {
                    let name = &session.mode().name;
                    let message = tr!("The mode \"{name}\" takes no codes.", name);
                    return Err(Diagnostic::in_file(name, message));
                }
                session.send(Input::Code(data));
            }
            SessionStack::new(session, false)
        }
        Opening::Resume { save, was_played } => {
            SessionStack::new(Session::open(read(&save)?, &nowhere)?, was_played)
        }
        Opening::Watch(save) => SessionStack::new(Session::watch(read(&save)?, &nowhere)?, false),
    })
}

fn frame_of(stack: &mut SessionStack, screen: Screen, topic: Option<Topic>) -> Frame {
    let (call, is_held) = (stack.shown_call().cloned(), stack.is_held());
    let session = &mut stack.current.session;
    let mut view = (*session.view(screen)).clone();
    view.drawings.extend(call.iter().filter(|_| is_held).flat_map(|call| call.drawings.clone()));
    Frame {
        number: stack.current.number,
        view,
        game: session.game().without_fields().at_seat(screen.seat),
        is_match: session.game().is_match(),
        effects: session.take_effects().into_iter().filter(|it| it.is_for(screen.seat)).collect(),
        requests: session.take_requests(),
        printed: session.printed().to_vec(),
        problem: session.problem().cloned(),
        refused: stack.refused.clone(),
        explanation: topic.map(|topic| Explanation::of(topic, session)),
        wakes_in: session.wakes_in().filter(|_| !is_held),
        is_held: is_held && session.wakes_in().is_some(),
        call,
        position: session.position(),
        last_position: session.timeline().last(),
        is_rewound: session.is_rewound(),
        is_watching: session.is_watching(),
        was_played: stack.current.was_played,
        has_last_move: session.last_input().is_some(),
        takes_codes: session.program().has_hook("on_code"),
        needs_restart: session.needs_restart(),
        can_undo_restart: stack.can_undo_restart(),
        shows_check: stack.shows_check(),
        lacks_memory: stack.lacks_memory(),
    }
}

/// The player acts on a frame that may be a moment old. A button that has gone since does nothing.
fn is_offered(session: &mut Session, screen: Screen, input: &Input) -> bool {
    !matches!(input, Input::Click(..) | Input::Action(_)) || session.view(screen).offers(input)
}

/// In a match, a move is that of the screen's seat. A spectator makes none.
fn seated(session: &Session, screen: Screen, input: Input) -> Option<Input> {
    match screen.seat.min(session.game().seats.len()) {
        _ if !session.game().is_match() || !input.is_move() => Some(input),
        NO_SEAT => None,
        seat => Some(input.by_seat(seat)),
    }
}

fn send(stack: &mut SessionStack, screen: Screen, input: Input) {
    if let Some(input) = seated(&stack.current.session, screen, input) {
        stack.send(input);
    }
}

/// Whether the input is a button's, or is a key that changes the game.
fn is_used(session: &Session, screen: Screen, input: &Input) -> bool {
    let Some(seated) = seated(session, screen, input.clone()) else { return false };
    let mut trial = session.game().clone();
    session.is_live()
        && (!matches!(input, Input::Key(_))
            || session.program().apply(&mut trial, &seated).is_err()
            || trial != *session.game())
}

fn answer(session: &Session, console: &mut Console, query: Query) -> Answer {
    let program = session.program();
    match query {
        Query::Console(code) => Answer::Console(console.run(program, session.game(), &code)),
        Query::TraceLastMove => {
            let last = session.last_input();
            Answer::Trace(last.map(|(game, input)| program.trace(game, input)).unwrap_or_default())
        }
        Query::Recording => Answer::Recording(session.recording().to_json()),
    }
}
