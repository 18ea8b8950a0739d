//! Gets the moves that bots owe to a session.

use super::{MAX_PRINTED, Session, keep_newest};
use crate::background::Job;
use crate::game::{Data, Input};
use crate::mode::run::BotReply;

impl Session {
    /// Whether a bot owes a move. Call [`poll_bots`](Self::poll_bots) often meanwhile.
    pub fn waits_for_bot(&self) -> bool {
        !self.game().questions.is_empty()
            && self.problem().is_none()
            && self.rewound.is_none()
            && !self.is_watching()
    }

    /// Lets a bot think in the background, and plays its move once it is there.
    pub fn poll_bots(&mut self) {
        let Some(question) =
            self.game().questions.first().filter(|_| self.waits_for_bot()).cloned()
        else {
            self.thinking = None;
            return;
        };
        match &mut self.thinking {
            Some((asked, job)) if *asked == question => {
                if let Some(reply) = job.poll() {
                    self.thinking = None;
                    self.settle(reply);
                }
            }
            _ => {
                let (mode, game, asked) =
                    (self.run.mode.clone(), self.game().clone(), question.clone());
                self.thinking = Some((
                    question,
                    Job::start(move || BotReply::of(mode.program(), &mode, &game, &asked)),
                ));
            }
        }
    }

    /// Plays the move of the next bot that owes one, without a thread, and gives its error.
    pub fn play_bot(&mut self) -> Option<String> {
        let question = self.game().questions.first().filter(|_| self.waits_for_bot())?;
        self.settle(BotReply::of(Ok(self.program().clone()), self.mode(), self.game(), question))
    }

    fn settle(&mut self, reply: BotReply) -> Option<String> {
        keep_newest(&mut self.printed, reply.printed, MAX_PRINTED);
        let error = reply.answer.as_ref().err().map(ToString::to_string);
        self.send(Input::Bot {
            answer: reply.answer.unwrap_or(Data::Null),
            error: error.clone().unwrap_or_default(),
        });
        error
    }
}
