//! A match on the class's server, as the screen of a player or a spectator knows it.

use std::time::Duration;

use web_time::Instant;

use crate::game::{Effect, Input, Screen};
use crate::remote::api::matches::{
    MakeMoves, MatchFeed, MatchId, MatchNews, ModeLook, SeatFrame, Status,
};
use crate::remote::{Client, RemoteError, Response, Subscription};

/// The least time between two calls for a frame, and between two with moves.
const INTERVAL: Duration = Duration::from_millis(80);
/// A player who does nothing still says this often that they are there.
const HEARTBEAT: Duration = Duration::from_secs(3);

pub struct LiveMatch {
    client: Client,
    feed: Subscription<MatchFeed>,
    news: Option<MatchNews>,
    look: Option<ModeLook>,
    frame: Option<SeatFrame>,
    /// Those that the screen has yet to be given.
    effects: Vec<Effect>,
    /// Those that have yet to be sent. One call is under way at a time, which keeps their order.
    moves: Vec<Input>,
    sending: Response<()>,
    /// When the last call with moves began, and the screen that it told of.
    sent: Option<(Instant, Screen)>,
    screen: Screen,
    /// Why the last moves have not arrived.
    lost_moves: Option<RemoteError>,
}

impl LiveMatch {
    pub fn new(client: &Client, id: MatchId) -> Self {
        Self {
            client: client.clone(),
            feed: Subscription::new(client, MatchFeed { id, has_look: false }, INTERVAL),
            news: None,
            look: None,
            frame: None,
            effects: Vec::new(),
            moves: Vec::new(),
            sending: Response::default(),
            sent: None,
            screen: Screen::default(),
            lost_moves: None,
        }
    }

    pub fn id(&self) -> MatchId {
        self.feed.feed.id
    }

    /// Takes in what the server has said. Call it when the client wakes, and again within
    /// [`due_in`](Self::due_in).
    pub fn poll(&mut self) {
        if let Some(result) = self.sending.poll() {
            self.lost_moves = result.err();
        }
        let Some(mut news) = self.feed.poll() else { return };
        self.look = news.look.take().or(self.look.take());
        self.feed.feed.has_look = self.look.is_some();
        let frame = news.frame.take().and_then(|packed| packed.unpack());
        if let Some((old, new)) = self.frame.as_ref().zip(frame.as_ref()) {
            let unseen = new.effect_count.saturating_sub(old.effect_count);
            let seen = new.effects.len().saturating_sub(unseen);
            self.effects.extend_from_slice(&new.effects[seen..]);
        }
        (self.frame, self.news) = (frame, Some(news));
    }

    /// Sends what the player has done, as soon as it may. Call it in every frame.
    pub fn play(&mut self, screen: Screen, moves: Vec<Input>) {
        if !self.is_playing() {
            return self.moves.clear();
        }
        self.screen = screen;
        if self.takes_input() {
            self.moves.extend(moves);
        }
        if self.next_call_in() == Some(Duration::ZERO) {
            let moves = self.moves.drain(..self.moves.len().min(MakeMoves::MAX_MOVES)).collect();
            self.sending = self.client.call(&MakeMoves { id: self.id(), screen, moves });
            self.sent = Some((Instant::now(), screen));
        }
    }

    fn next_call_in(&self) -> Option<Duration> {
        if !self.is_playing() || self.sending.is_busy() {
            return None;
        }
        let Some((sent, screen)) = self.sent else { return Some(Duration::ZERO) };
        let has_news = screen != self.screen || !self.moves.is_empty();
        Some(if has_news { INTERVAL } else { HEARTBEAT }.saturating_sub(sent.elapsed()))
    }

    pub fn due_in(&self) -> Duration {
        self.next_call_in().unwrap_or(Duration::MAX).min(self.feed.due_in())
    }

    /// How the match stands, once the server has said so.
    pub fn news(&self) -> Option<&MatchNews> {
        self.news.as_ref()
    }

    pub fn look(&self) -> Option<&ModeLook> {
        self.look.as_ref()
    }

    pub fn frame(&self) -> Option<&SeatFrame> {
        self.frame.as_ref()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Why what is shown may be old, or why the last moves have not arrived.
    pub fn error(&self) -> Option<&RemoteError> {
        self.feed.error().or(self.lost_moves.as_ref().filter(|_| self.is_playing()))
    }

    /// Whether this is the screen of a player, and the match goes on.
    pub fn is_playing(&self) -> bool {
        let listing = self.news.as_ref().map(|news| &news.listing);
        listing.is_some_and(|it| it.is_own() && it.status == Status::Running)
            && self.feed.error().is_none_or(RemoteError::is_passing)
    }

    /// A move on an old frame would do what the player cannot foresee.
    pub fn takes_input(&self) -> bool {
        self.is_playing()
            && self.feed.error().is_none()
            && self.news.as_ref().is_some_and(|news| !news.is_paused)
    }
}
