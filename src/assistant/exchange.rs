//! One request to the server, and its reply as it comes in.

use std::sync::{Arc, Mutex, Weak};

use serde_json::Value;
use web_time::Instant;

use super::error::ServerError;
use super::{ChatRequest, Server};
use crate::http::{self, Connection, NoProxy, Request, Sink};
use crate::tr;
use crate::workspace::locked;

/// In bytes: of the answer, and of the whole reply, in which each word has an envelope.
const MAX_ANSWER_LENGTH: usize = 20_000;
const MAX_REPLY_LENGTH: usize = 8 << 20;

/// The most characters of a server's own error message.
const MAX_DETAIL_LENGTH: usize = 200;

/// A server that keeps sending signs of life gets this many time-outs for the whole answer.
const TIMEOUTS_IN_ALL: u32 = 10;

/// One HTTP request and its response. Dropping it cancels the request.
pub(super) struct Exchange {
    server: Server,
    reply: Arc<Mutex<Response>>,
    started: Instant,
    _connection: Connection,
}

struct Inbox(Weak<Mutex<Response>>);

/// Server-sent events, or one JSON object from a server that does not stream.
#[derive(Default)]
struct Response {
    /// All bytes so far, and how many of them were read as events.
    bytes: Vec<u8>,
    read: usize,
    /// When the server last sent anything.
    heard: Option<Instant>,
    is_stream: bool,
    /// Whether it is from a class's server, whose messages are meant for the student.
    is_relayed: bool,
    answer: String,
    /// What the status said. The body may explain it.
    refusal: Option<ServerError>,
    detail: Option<String>,
    end: Option<Result<(), ServerError>>,
}

impl Exchange {
    pub fn start(request: &ChatRequest) -> Self {
        let server = request.server.clone();
        let reply =
            Arc::new(Mutex::new(Response { is_relayed: server.is_relay, ..Response::default() }));
        let request = Request {
            url: server.endpoint(),
            headers: server.headers(),
            body: request.body(),
            timeout: server.timeout,
            no_proxy: if server.is_relay { NoProxy::LocalNetwork } else { NoProxy::ThisMachine },
        };
        let _connection = Connection::open(request, Inbox(Arc::downgrade(&reply)));
        Self { server, reply, started: Instant::now(), _connection }
    }

    /// The answer so far.
    pub fn answer(&self) -> String {
        self.sanitised(&locked(&self.reply).answer)
    }

    /// Once it is over: the whole answer, or why there is none.
    pub fn end(&self) -> Option<Result<String, ServerError>> {
        let mut reply = locked(&self.reply);
        let (timeout, silence) =
            (self.server.timeout, reply.heard.unwrap_or(self.started).elapsed());
        if silence > timeout || self.started.elapsed() > timeout * TIMEOUTS_IN_ALL {
            reply.finish(Err(ServerError::TimedOut));
        }
        let (end, answer) = (reply.end.clone()?, self.sanitised(&reply.answer));
        let error = match end {
            Ok(()) if answer.trim().is_empty() => ServerError::Empty,
            Ok(()) => return Some(Ok(answer)),
            Err(ServerError::Unreachable(_) | ServerError::FetchFailed) if reply.is_relayed => {
                ServerError::Relayed(tr!("The class's server cannot be reached."))
            }
            Err(ServerError::Unreachable(reason)) => {
                ServerError::Unreachable(self.sanitised(&reason))
            }
            Err(error) => error,
        };
        let Some(detail) = &reply.detail else { return Some(Err(error)) };
        let message = self.sanitised(detail).chars().take(MAX_DETAIL_LENGTH).collect();
        if reply.is_relayed {
            return Some(Err(ServerError::Relayed(message)));
        }
        Some(Err(ServerError::Explained { error: Box::new(error), message }))
    }

    /// Without what could steer a terminal, the key, and a model's thinking aloud.
    fn sanitised(&self, text: &str) -> String {
        let text = match text.trim_start().strip_prefix("<think>") {
            Some(thoughts) => thoughts.split_once("</think>").unwrap_or_default().1,
            None => text,
        };
        let text = text.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "");
        self.server.key.redact(text.trim_start_matches('\n'))
    }
}

impl Sink for Inbox {
    fn head(&self, status: u16, retry_after: Option<&str>) -> bool {
        use ServerError::{Internal, NotFound, Refused};
        self.with(|reply| match ServerError::of_status(status, retry_after) {
            Some(error) if reply.is_relayed => reply.refusal = Some(error),
            Some(error @ (NotFound | Internal { .. } | Refused { .. })) => {
                reply.refusal = Some(error)
            }
            // These need no explaining, and a refusal of a key may quote a part of it.
            Some(error) => reply.finish(Err(error)),
            None => {}
        })
    }

    fn bytes(&self, bytes: &[u8]) -> bool {
        self.with(|reply| reply.take(bytes))
    }

    fn close(&self, end: Result<(), http::Error>) {
        self.with(|reply| match end {
            Ok(()) => reply.close(),
            Err(error) => reply.finish(Err(error.into())),
        });
    }
}

impl Inbox {
    fn with(&self, change: impl FnOnce(&mut Response)) -> bool {
        let Some(reply) = self.0.upgrade() else { return false };
        let mut reply = locked(&reply);
        if reply.end.is_none() {
            reply.heard = Some(Instant::now());
            change(&mut reply);
        }
        reply.end.is_none()
    }
}

impl Response {
    fn take(&mut self, bytes: &[u8]) {
        if self.bytes.len() + bytes.len() > MAX_REPLY_LENGTH {
            return self.finish(Err(ServerError::TooLong));
        }
        for byte in bytes {
            self.bytes.push(*byte);
            if *byte == b'\n' && self.end.is_none() {
                self.read_line();
            }
        }
    }

    fn read_line(&mut self) {
        let start = std::mem::replace(&mut self.read, self.bytes.len());
        let line = String::from_utf8_lossy(self.bytes.split_at(start).1).into_owned();
        let Some(data) = line.trim_start_matches('\u{feff}').strip_prefix("data:") else { return };
        self.is_stream = true;
        match (data.trim(), serde_json::from_str(data)) {
            ("", _) => {}
            ("[DONE]", _) => self.finish(Ok(())),
            (_, Ok(event)) => self.read_object(&event, "delta"),
            (_, Err(_)) => self.finish(Err(ServerError::CutOff)),
        }
    }

    /// `part` is the field of a choice that holds the text.
    fn read_object(&mut self, object: &Value, part: &str) {
        let (error, choice) = (&object["error"], &object["choices"][0]);
        if !error.is_null() {
            self.detail = error["message"].as_str().or(error.as_str()).map(str::to_owned);
            return self.finish(Err(ServerError::Failed));
        }
        let piece = choice[part]["content"].as_str().unwrap_or_default();
        if self.answer.len() + piece.len() > MAX_ANSWER_LENGTH {
            return self.finish(Err(ServerError::TooLong));
        }
        self.answer += piece;
        match choice["finish_reason"].as_str() {
            None | Some("") => {}
            Some("length" | "content_filter") => self.finish(Err(ServerError::CutOff)),
            Some(_) => self.finish(Ok(())),
        }
    }

    fn close(&mut self) {
        self.read_line();
        let end = match serde_json::from_slice::<Value>(&self.bytes) {
            _ if self.is_stream => Err(ServerError::CutOff),
            Ok(refusal) if self.is_relayed => {
                self.detail = refusal["message"].as_str().map(str::to_owned);
                Err(ServerError::NotChat)
            }
            Ok(object) => {
                self.read_object(&object, "message");
                if object["choices"].is_array() { Ok(()) } else { Err(ServerError::NotChat) }
            }
            Err(_) if self.bytes.trim_ascii().is_empty() => Err(ServerError::Empty),
            Err(_) => Err(ServerError::NotChat),
        };
        self.finish(end);
    }

    /// The first end counts, and a bad status before all.
    fn finish(&mut self, end: Result<(), ServerError>) {
        self.end.get_or_insert(self.refusal.take().map_or(end, Err));
    }
}
