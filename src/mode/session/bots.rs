//! Gets the moves that bots owe to a session.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MAX_PRINTED, Session, keep_newest};
use crate::base::Diagnostic;
use crate::game::{BotQuestion, Data, Game, Input};
use crate::mode::Mode;
use crate::script::{Printed, Program};
use crate::tr;

/// A question to a bot, with all that it takes to answer it somewhere else.
#[derive(Serialize, Deserialize)]
pub struct BotJob {
    mode: Arc<Mode>,
    game: Game,
    pub question: BotQuestion,
}

/// What came of a question to a bot. One that fails gives its error in place of a move.
#[derive(Serialize, Deserialize)]
pub struct BotReply {
    answer: Result<Data, Diagnostic>,
    printed: Vec<Printed>,
}

impl Session {
    /// The question that a bot has to answer before the game can go on.
    pub fn bot_question(&self) -> Option<&BotQuestion> {
        self.game().questions.first().filter(|_| self.problem().is_none() && self.is_live())
    }

    pub(crate) fn bot_job(&self) -> Option<BotJob> {
        let question = self.bot_question()?.clone();
        Some(BotJob { mode: self.mode().clone(), game: self.game().without_fields(), question })
    }

    /// Lets the next bot that owes a move make it here and now, and gives its error.
    pub fn play_bot(&mut self) -> Option<String> {
        let reply = self.bot_job()?.run_in(self.program());
        self.settle(reply)
    }

    /// Plays a bot's move, and gives its error.
    pub fn settle(&mut self, reply: BotReply) -> Option<String> {
        keep_newest(&mut self.printed, reply.printed, MAX_PRINTED);
        let error = reply.answer.as_ref().err().map(ToString::to_string);
        self.send(Input::Bot {
            answer: reply.answer.unwrap_or(Data::Null),
            error: error.clone().unwrap_or_default(),
        });
        error
    }
}

impl BotJob {
    pub fn run(&self) -> BotReply {
        self.mode.program().map_or_else(BotReply::from, |program| self.run_in(&program))
    }

    fn run_in(&self, program: &Program) -> BotReply {
        let name = &self.question.bot;
        let Some(bot) = self.mode.bot(name) else {
            return Diagnostic::in_file(name, tr!("There is no bot \"{name}\".", name)).into();
        };
        program.take_printed();
        let answer = program.ask(bot, &self.game, &self.question);
        BotReply { answer, printed: program.take_printed() }
    }
}

impl From<Diagnostic> for BotReply {
    fn from(problem: Diagnostic) -> Self {
        Self { answer: Err(problem), printed: Vec::new() }
    }
}
