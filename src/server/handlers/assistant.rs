//! Passes a student's question on to the school's assistant, and streams the answer back.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::response::{IntoResponse, Response};
use hyper::body::Frame;
use tokio::sync::mpsc;

use crate::assistant::{Conversation, Relay, Relayed};
use crate::lesson::Level;
use crate::remote::api::{QUESTION, RefusalKind};
use crate::server::routes::{Admitted, Outcome, Routes, Student, parse};
use crate::server::state::State;
use crate::tr;

/// Twice the longest that the app sends.
const MAX_QUESTION_BYTES: usize = 96 << 10;

/// A question that was stopped may take a moment to end, so a student has room for a second.
const MAX_OPEN_PER_STUDENT: usize = 2;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A proxy ends a stream that stays silent, and only writing shows that a student has gone.
const HEARTBEAT: Duration = Duration::from_secs(2);

/// A stream of server-sent events.
struct Events(mpsc::Receiver<String>);

pub(super) fn add(routes: &mut Routes) {
    routes.raw(QUESTION, MAX_QUESTION_BYTES, ask);
}

async fn ask(request: Admitted<Student>) -> Outcome<Response> {
    let body = request.body.clone();
    let (relay, place) = request.run(move |state, student| start(state, student, &body)).await?;
    let (sender, events) = mpsc::channel(8);
    tokio::spawn(async move {
        let last = pass_on(relay, &request, &sender).await;
        drop(place);
        sender.send(last).await.ok();
    });
    let headers = [
        ("content-type", "text/event-stream"),
        ("cache-control", "no-store"),
        // Or nginx holds the answer back until it is whole.
        ("x-accel-buffering", "no"),
    ];
    Ok((headers, Body::new(Events(events))).into_response())
}

/// The question counts as open until the second value is dropped.
fn start(state: &State, student: Student, body: &[u8]) -> Outcome<(Relay, Arc<()>)> {
    let conversation: Conversation = parse(body)?;
    let none = || RefusalKind::NotFound.because(tr!("The class's server offers no assistant."));
    let assistant = state.assistant()?.ok_or_else(none)?;
    let server = assistant.server().map_err(|it| RefusalKind::Internal.because(it))?;
    let class = state.store.settings(student.class)?.unwrap_or_default().assistant;
    if class.steps.values().chain([&class.level]).all(|level| *level == Level::Off) {
        return Err(
            RefusalKind::Forbidden.because(tr!("Your teacher has turned the assistant off."))
        );
    }
    let place = state.questions.get(student.id, || ());
    if Arc::strong_count(&place) > MAX_OPEN_PER_STUDENT {
        let reason = tr!("Wait for the answer to your last question first.");
        return Err(RefusalKind::TooFrequent.because(reason));
    }
    state.store.count_question(student.id, assistant.quota)?;
    Ok((Relay::start(server, conversation), place))
}

/// Gives the last events.
async fn pass_on(
    mut relay: Relay,
    request: &Admitted<Student>,
    sender: &mpsc::Sender<String>,
) -> String {
    let mut last_sent = Instant::now();
    while !sender.is_closed() {
        let events = match request.speaking(|| relay.poll()) {
            Relayed::Piece(events) if !events.is_empty() => Some(events),
            Relayed::Piece(_) => (last_sent.elapsed() > HEARTBEAT).then(|| ":\n\n".to_owned()),
            Relayed::End { events, is_free } => {
                if is_free {
                    // If this fails, the student has one question less today.
                    request.run(|state, it| Ok(state.store.uncount_question(it.id)?)).await.ok();
                }
                return events;
            }
        };
        if let Some(events) = events {
            sender.send(events).await.ok();
            last_sent = Instant::now();
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
    String::new()
}

impl HttpBody for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|events| Some(Ok(Frame::data(events?.into()))))
    }
}
