//! Makes calls to a class's server.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use serde::de::DeserializeOwned;
use web_time::Instant;

use super::RemoteError;
use super::api::{Call, LONGEST_WAIT, ROOT, Refusal};
use crate::http::{self, Connection, NoProxy, Request, Sink};
use crate::workspace::{Wake, locked};

/// How long the server may stay silent.
const TIMEOUT: Duration = LONGEST_WAIT.saturating_add(Duration::from_secs(10));

/// A browser tells nothing while it sends, so a large call gets time for a line this slow.
const MIN_BYTES_PER_SECOND: u64 = 50_000;

const MAX_REPLY_BYTES: usize = 64 << 20;

/// The way to one server, as one person.
#[derive(Clone)]
pub struct Client {
    url: String,
    secret: String,
    wake: Wake,
}

/// A reply that is on its way. Dropping it hangs up, but the server may still do what was asked.
pub struct Response<T>(Option<Exchange>, PhantomData<T>);

struct Exchange {
    received: Arc<Mutex<Received>>,
    timeout: Duration,
    _connection: Connection,
}

struct Received {
    status: u16,
    bytes: Vec<u8>,
    /// When the call began, or the server last sent anything.
    heard: Instant,
    end: Option<Result<(), http::Error>>,
}

struct Inbox(Weak<Mutex<Received>>, Wake);

impl Client {
    /// `secret` is a card or the teacher's key as it was typed, or empty. `wake` is called
    /// whenever a reply has come.
    pub fn new(url: &str, secret: &str, wake: Wake) -> Self {
        let secret = secret.chars().filter(char::is_ascii_alphanumeric).collect();
        Self { url: url.trim_end_matches('/').to_owned(), secret, wake }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn call<C: Call>(&self, call: &C) -> Response<C::Reply> {
        Response(Some(self.start(self.request(call))), PhantomData)
    }

    /// The same for a command, which has nothing else to do meanwhile.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait<C: Call>(&self, call: &C) -> Result<C::Reply, RemoteError> {
        let received = Received::new();
        http::send(&self.request(call), &Inbox(Arc::downgrade(&received), self.wake.clone()));
        locked(&received).reply()
    }

    fn start(&self, request: Request) -> Exchange {
        let received = Received::new();
        let sending = Duration::from_secs(request.body.len() as u64 / MIN_BYTES_PER_SECOND);
        let inbox = Inbox(Arc::downgrade(&received), self.wake.clone());
        Exchange {
            received,
            timeout: TIMEOUT + sending,
            _connection: Connection::open(request, inbox),
        }
    }

    fn request<C: Call>(&self, call: &C) -> Request {
        self.post(C::NAME, serde_json::to_string(call).expect("a call is plain data"))
    }

    fn post(&self, name: &str, body: String) -> Request {
        let mut headers = vec![
            ("Content-Type", "application/json".to_owned()),
            ("Accept-Language", http::accepted_language()),
        ];
        if !self.secret.is_empty() {
            headers.push(("Authorization", format!("Bearer {}", self.secret)));
        }
        let url = format!("{}{ROOT}/{name}", self.url);
        Request { url, headers, body, timeout: TIMEOUT, no_proxy: NoProxy::LocalNetwork }
    }
}

impl<T: DeserializeOwned> Response<T> {
    /// Whether a reply has been asked for and not taken yet.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The reply, once, when it is there. In a browser, nothing wakes for a server that stays
    /// silent, so ask every few seconds while it [is busy](Self::is_busy).
    pub fn poll(&mut self) -> Option<Result<T, RemoteError>> {
        let exchange = self.0.take_if(|exchange| exchange.is_over())?;
        Some(locked(&exchange.received).reply())
    }
}

/// Nothing has been asked for.
impl<T> Default for Response<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl Exchange {
    fn is_over(&self) -> bool {
        let received = locked(&self.received);
        received.end.is_some() || received.heard.elapsed() > self.timeout
    }
}

impl Received {
    fn new() -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self {
            status: 0,
            bytes: Vec::new(),
            heard: Instant::now(),
            end: None,
        }))
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<T, RemoteError> {
        // A web filter may answer with a page of its own, and any status.
        serde_json::from_slice(self.body()?).map_err(|_| RemoteError::Foreign { status: 200 })
    }

    fn body(&self) -> Result<&[u8], RemoteError> {
        self.end.clone().unwrap_or(Err(http::Error::TimedOut))?;
        if self.status == 200 {
            return Ok(&self.bytes);
        }
        Err(match (serde_json::from_slice::<Refusal>(&self.bytes), self.status) {
            (Ok(refusal), _) => refusal.into(),
            // A proxy says that the server behind it is away.
            (_, 502..=504) => RemoteError::Unreachable(None),
            (_, status) => RemoteError::Foreign { status },
        })
    }
}

impl Inbox {
    fn with(&self, change: impl FnOnce(&mut Received)) -> bool {
        let Some(received) = self.0.upgrade() else { return false };
        let mut received = locked(&received);
        received.heard = Instant::now();
        change(&mut received);
        received.bytes.len() <= MAX_REPLY_BYTES
    }
}

impl Sink for Inbox {
    fn head(&self, status: u16, _: Option<&str>) -> bool {
        self.with(|received| received.status = status)
    }

    fn bytes(&self, bytes: &[u8]) -> bool {
        self.with(|received| received.bytes.extend(bytes))
    }

    fn close(&self, end: Result<(), http::Error>) {
        self.with(|received| received.end = Some(end));
        (self.1)();
    }
}
