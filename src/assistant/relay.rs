//! A class server's side of the assistant: it asks with the school's key, and passes the answer on.
//!
//! Only the answer's text and the program's own messages are passed on, so nothing that the
//! model's server sends can carry the key to a student.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::error::ServerError;
use super::exchange::Exchange;
use super::server::{ApiKey, DEFAULT_TIMEOUT};
use super::{AskError, ChatMessage, ChatRequest, Server};
use crate::tr;
use crate::workspace::stored::Format;

/// The model that a class server offers, and the school's key for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedAssistant {
    url: String,
    pub model: String,
    key: ApiKey,
    /// The seconds for which the model's server may stay silent.
    timeout: f64,
    /// How many questions a student may ask in 24 hours.
    pub quota: u32,
}

impl Format for SharedAssistant {}

/// All that is taken from a student's request.
#[derive(Deserialize)]
pub struct Conversation {
    messages: Vec<Message>,
}

#[derive(Deserialize)]
struct Message {
    role: Role,
    content: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    System,
    User,
    Assistant,
}

/// One question on its way. Dropping it hangs up.
pub struct Relay {
    exchange: Exchange,
    passed_on: String,
}

/// Server-sent events in the chat protocol. Those of a piece are empty while there is no news.
pub enum Relayed {
    Piece(String),
    /// `is_free` if the model has never worked on the question.
    End {
        events: String,
        is_free: bool,
    },
}

impl SharedAssistant {
    pub const USUAL_QUOTA: u32 = 50;

    /// A key and its address are only ever set together.
    pub fn new(url: &str, model: &str, key: &str) -> Result<Self, AskError> {
        Ok(Self::of(Server::new(url, model, ApiKey(key.trim().to_owned()), DEFAULT_TIMEOUT)?))
    }

    pub fn of(Server { url, model, key, timeout, .. }: Server) -> Self {
        Self { url, model, key, timeout: timeout.as_secs_f64(), quota: Self::USUAL_QUOTA }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn summary(&self) -> String {
        let Self { url, model, quota, .. } = self;
        let place = if model.is_empty() { url.clone() } else { format!("{url} ({model})") };
        tr!("Students' questions go to {place}, at most {quota} a student a day.", place, quota)
    }

    /// It fails if the file has been edited wrongly.
    pub fn server(&self) -> Result<Server, AskError> {
        Server::new(&self.url, &self.model, self.key.clone(), self.timeout)
    }
}

impl Relay {
    pub fn start(server: Server, conversation: Conversation) -> Self {
        let message = |Message { role, content }| {
            let role = match role {
                Role::System => "system",
                Role::User => "user",
                Role::Assistant => "assistant",
            };
            ChatMessage { role, content }
        };
        let messages = conversation.messages.into_iter().map(message).collect();
        let exchange = Exchange::start(&ChatRequest { server, messages });
        Self { exchange, passed_on: String::new() }
    }

    /// It never waits.
    pub fn poll(&mut self) -> Relayed {
        let (end, answer) = (self.exchange.end(), self.exchange.answer());
        // Half a word may be half the key.
        let safe = match end {
            Some(Ok(_)) => &answer,
            _ => answer.trim_end_matches(|it: char| !it.is_whitespace()).trim_end(),
        };
        let news = safe.strip_prefix(&self.passed_on).unwrap_or_default();
        self.passed_on += news;
        let events = match news {
            "" => String::new(),
            _ => format!("data: {}\n\n", json!({ "choices": [{ "delta": { "content": news } }] })),
        };
        match end {
            None => Relayed::Piece(events),
            Some(Ok(_)) => Relayed::End { events: events + "data: [DONE]\n\n", is_free: false },
            Some(Err(error)) => {
                let (message, is_free) = for_student(error);
                let error = json!({ "error": { "message": message } });
                Relayed::End { events: format!("{events}data: {error}\n\n"), is_free }
            }
        }
    }
}

/// The message, and whether the question was turned away before the model saw it.
fn for_student(error: ServerError) -> (String, bool) {
    use ServerError::*;
    match error {
        Explained { error, .. } => for_student(*error),
        Unreachable(_) => {
            (tr!("The class's server cannot reach the assistant. Tell your teacher."), true)
        }
        KeyRefused | Busy | BusyFor { .. } | Redirected | NotFound | Internal { .. } => {
            (error.to_string(), true)
        }
        _ => (error.to_string(), false),
    }
}
