//! HTTP requests that nobody waits for: on a thread on the desktop, through `fetch` in a browser.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

use std::time::Duration;

#[cfg(target_arch = "wasm32")]
pub use browser::Connection;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Connection, send};

/// The value of `Accept-Language` that asks for messages in this thread's language.
pub fn accepted_language() -> String {
    crate::base::language::current().replace(|it: char| !it.is_ascii_graphic(), "")
}

/// A POST. It follows no redirect and carries no cookie.
pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
    /// How long the server may stay silent. In a browser, the caller has to watch the time.
    pub timeout: Duration,
    pub no_proxy: NoProxy,
}

/// The hosts that the desktop reaches directly, whatever proxy is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoProxy {
    ThisMachine,
    /// Also private addresses, and names without a dot or that end in `.local`.
    LocalNetwork,
}

/// Where a [`Connection`] puts what it receives. `head` and `bytes` give whether more is wanted.
pub trait Sink: Send + 'static {
    fn head(&self, status: u16, retry_after: Option<&str>) -> bool;
    fn bytes(&self, bytes: &[u8]) -> bool;
    fn close(&self, end: Result<(), Error>);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// With the system's reason. A browser tells none.
    Unreachable(Option<String>),
    TimedOut,
    NotHttp,
    CutOff,
}
