//! Reads a request's body and hands out a reply's, within the caller's budget and in good time.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::response::Response;
use tokio::time::timeout;

use super::budget::Hold;
use super::connections::Connection;
use super::guard::Denial;
use crate::workspace::stored::count_values;

/// For the next piece of a message, and for all of it: 16 MB at 50 KB a second fit.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(30);
const WHOLE_TIMEOUT: Duration = Duration::from_secs(360);

/// A tiny JSON value takes up to a hundred times its size once it is read.
const MAX_VALUES: usize = 250_000;

/// Of a refused request.
const MAX_DISCARDED_BYTES: usize = 64 << 20;

/// A reply's bytes, which count as held until the last has been written.
struct Held(Bytes, #[expect(dead_code, reason = "it is only dropped")] Arc<Hold>);

pub(super) async fn read(body: &mut Body, limit: usize, hold: &mut Hold) -> Result<Bytes, Denial> {
    if body.size_hint().lower() > limit as u64 {
        return Err(Denial::TooLarge { limit });
    }
    let whole = async {
        let mut bytes = Vec::new();
        while let Some(piece) = next_piece(body).await? {
            if bytes.len() + piece.len() > limit {
                return Err(Denial::TooLarge { limit });
            } else if !hold.grow(piece.len()) {
                return Err(Denial::TooFrequent);
            }
            bytes.extend_from_slice(&piece);
        }
        Ok(bytes.into())
    };
    timeout(WHOLE_TIMEOUT, whole).await.unwrap_or(Err(Denial::Unfinished))
}

pub(super) fn check_values(json: &[u8]) -> Result<(), Denial> {
    if count_values(json) > MAX_VALUES { Err(Denial::TooManyValues) } else { Ok(()) }
}

/// A client reads no reply before it has sent all, so hanging up would hide the refusal from it.
pub(super) fn discard(mut body: Body) {
    let rest = async move {
        let mut count = 0;
        while count < MAX_DISCARDED_BYTES
            && let Ok(Some(piece)) = next_piece(&mut body).await
        {
            count += piece.len();
        }
    };
    tokio::spawn(timeout(WHOLE_TIMEOUT, rest));
}

async fn next_piece(body: &mut Body) -> Result<Option<Bytes>, Denial> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context));
    match timeout(PAUSE_TIMEOUT, frame).await {
        Ok(None) => Ok(None),
        Ok(Some(Ok(frame))) => Ok(Some(frame.into_data().unwrap_or_default())),
        Ok(Some(Err(_))) | Err(_) => Err(Denial::Unfinished),
    }
}

/// A stream is passed on as it is.
pub(super) async fn hand_out(
    response: Response,
    mut hold: Hold,
    connection: &Arc<Connection>,
) -> Result<Response, Denial> {
    let Some(length) = response.body().size_hint().exact() else { return Ok(response) };
    if !hold.grow(length as usize) {
        return Err(Denial::TooFrequent);
    }
    let ((head, body), hold) = (response.into_parts(), Arc::new(hold));
    let bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| Denial::Crashed)?;
    if hold.is_large() {
        tokio::spawn(close_if_unread(Arc::downgrade(&hold), Arc::downgrade(connection)));
    }
    Ok(Response::from_parts(head, Bytes::from_owner(Held(bytes, hold)).into()))
}

async fn close_if_unread(reply: Weak<Hold>, connection: Weak<Connection>) {
    tokio::time::sleep(WHOLE_TIMEOUT).await;
    if let Some(connection) = connection.upgrade().filter(|_| reply.strong_count() > 0) {
        connection.close();
    }
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
