//! Answers the window's messages, wherever it sits.

use std::collections::BTreeMap;
use std::time::Duration;

use super::game;
use super::protocol::{Batch, LinkId, Message, Reply, Request};
use crate::sandbox::Sandbox;

/// Its transport hands it every message that is waiting, and then lets it [`work`](Self::work).
#[derive(Default)]
pub(super) struct Runner {
    games: BTreeMap<LinkId, game::Host>,
    sandboxes: BTreeMap<LinkId, Sandbox>,
    batch: Batch,
    /// What the last batch said.
    is_working: bool,
}

impl Runner {
    pub fn handle(&mut self, message: Message) {
        self.batch.handled += 1;
        match message {
            Message::Speak(language) => language.apply(),
            Message::Send(link, Request::Game(request)) => {
                self.games.entry(link).or_default().handle(request);
            }
            Message::Send(link, Request::Sandbox(request)) => {
                self.sandboxes.entry(link).or_default().handle(request);
            }
            Message::Close(link) => {
                self.sandboxes.remove(&link);
                self.games.remove(&link);
            }
            Message::Run(task) => self.batch.output = Some(task.run()),
        }
    }

    /// Does one slice of work. Gives what there is to tell, and when to be called again.
    pub fn work(&mut self) -> (Option<Batch>, Option<Duration>) {
        for (link, game) in &mut self.games {
            let replies = game.take_replies().into_iter();
            self.batch.replies.extend(replies.map(|reply| (*link, Reply::Game(reply))));
        }
        let mut pause = None;
        for (link, sandbox) in &mut self.sandboxes {
            pause = pause.into_iter().chain(sandbox.work()).min();
            let replies = sandbox.take_replies().into_iter();
            self.batch.replies.extend(replies.map(|reply| (*link, Reply::Sandbox(reply))));
        }
        let was_working = std::mem::replace(&mut self.is_working, pause.is_some());
        let batch = Batch { is_working: self.is_working, ..std::mem::take(&mut self.batch) };
        let is_worth_sending =
            batch.handled > 0 || batch.has_news() || was_working != self.is_working;
        (is_worth_sending.then_some(batch), pause)
    }
}
