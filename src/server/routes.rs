//! The way from a request to its handler and back. A handler's signature says who may call it, so
//! no route can be added without a guard.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use cpu_time::ThreadTime;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::body;
use super::budget::Hold;
use super::connections::{Connection, Connections, Payer};
use super::guard::{self, Denial, Guard};
use super::secret::SecretHash;
use super::signals::Topic;
use super::state::State;
use super::store::{ClassId, Member};
use crate::base::language;
use crate::remote::api::{
    Call, Feed, LONGEST_WAIT, ROOT, Refusal, RefusalKind, StudentId, Update, Watch,
};
use crate::tr;

pub(super) type Outcome<T> = Result<T, Refusal>;

pub(super) struct Routes {
    router: Router,
    list: Vec<RouteInfo>,
    state: Arc<State>,
    guard: Arc<Guard>,
}

#[derive(Clone, Debug)]
pub struct RouteInfo {
    pub name: &'static str,
    pub access: Access,
    pub max_bytes: usize,
}

/// Who may call a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Anybody,
    /// A student or the teacher.
    Member,
    Student,
    Teacher,
}

/// Who is calling, as a handler's argument.
pub(super) trait Caller: Copy + Send + Sync + 'static {
    const ACCESS: Access;

    fn of(member: Option<Member>) -> Option<Self>;
}

#[derive(Clone, Copy)]
pub(super) struct Anybody;

#[derive(Clone, Copy)]
pub(super) struct Student {
    pub class: ClassId,
    pub id: StudentId,
}

#[derive(Clone, Copy)]
pub(super) struct Teacher {
    pub class: ClassId,
}

/// A request that the guard has let through.
pub(super) struct Admitted<W> {
    pub body: Bytes,
    state: Arc<State>,
    guard: Arc<Guard>,
    caller: W,
    payer: Payer,
    hold: Arc<Hold>,
    language: String,
    secret: Option<SecretHash>,
}

impl Routes {
    pub fn new(state: Arc<State>, connections: Arc<Connections>) -> Self {
        let guard = Arc::new(Guard::new(state.clone(), connections));
        Self { router: Router::new(), list: Vec::new(), state, guard }
    }

    /// The handler runs on a thread that may block, in the caller's language.
    pub fn call<W: Caller, C: Call>(
        &mut self,
        handler: impl Fn(&State, W, C) -> Outcome<C::Reply> + Clone + Send + Sync + 'static,
    ) {
        self.raw(C::NAME, C::MAX_BYTES, move |request: Admitted<W>| {
            let handler = handler.clone();
            async move {
                let body = request.body.clone();
                request
                    .run(move |state, caller| json(&handler(state, caller, parse(&body)?)?))
                    .await
            }
        });
    }

    /// The handler runs once the topic has changed, or the caller has waited long enough.
    pub fn feed<W: Caller, F: Feed>(
        &mut self,
        topic: impl Fn(&State, W, &F) -> Outcome<Topic> + Clone + Send + Sync + 'static,
        handler: impl Fn(&State, W, F) -> Outcome<F::Value> + Clone + Send + Sync + 'static,
    ) {
        self.raw(F::NAME, Watch::<F>::MAX_BYTES, move |request: Admitted<W>| {
            let (topic, handler, body) = (topic.clone(), handler.clone(), request.body.clone());
            let subscribe = move |state: &State, caller| {
                let watch: Watch<F> = parse(&body)?;
                Ok((state.signals.subscribe(topic(state, caller, &watch.feed)?), watch))
            };
            async move {
                let (mut versions, Watch { seen, feed }) = request.run(subscribe).await?;
                timeout(LONGEST_WAIT, versions.wait_for(|it| Some(*it) != seen)).await.ok();
                let version = *versions.borrow();
                let answer = move |state: &State, caller| {
                    json(&Update { version, value: handler(state, caller, feed)? })
                };
                request.run(answer).await
            }
        });
    }

    /// A route that makes its own response.
    pub fn raw<W: Caller, R: Future<Output = Outcome<Response>> + Send>(
        &mut self,
        name: &'static str,
        max_bytes: usize,
        handler: impl Fn(Admitted<W>) -> R + Clone + Send + Sync + 'static,
    ) {
        let (state, guard) = (self.state.clone(), self.guard.clone());
        let route = move |request: Request| async move {
            let language = guard::language_of(request.headers());
            let denied = |denial: Denial| refuse(language::speaking(&language, || denial.into()));
            let (head, mut body) = request.into_parts();
            let connection = connection_of(&head);
            let request = match admit::<W>(state, &guard, &head, &mut body, max_bytes).await {
                Ok(request) => request,
                Err(denial) => {
                    body::discard(body);
                    return denied(denial);
                }
            };
            let payer = request.payer;
            let response = handler(request).await.unwrap_or_else(refuse);
            guard.count_bytes(payer, response.body().size_hint().lower() as usize);
            let handed_out = body::hand_out(response, guard.budgets.hold(payer), connection).await;
            handed_out.unwrap_or_else(denied)
        };
        self.router =
            std::mem::take(&mut self.router).route(&format!("{ROOT}/{name}"), post(route));
        self.list.push(RouteInfo { name, access: W::ACCESS, max_bytes });
    }

    pub fn finish(self) -> (Router, Vec<RouteInfo>) {
        let unknown = |request: Request| async move {
            let reason = || {
                tr!("The server does not know this request. It may run another version of lifelab.")
            };
            let (head, body) = request.into_parts();
            body::discard(body);
            let reason = language::speaking(&guard::language_of(&head.headers), reason);
            refuse(RefusalKind::NotFound.because(reason))
        };
        (self.router.route("/api/{*rest}", post(unknown)), self.list)
    }
}

/// Nothing of the body is kept before the caller is known.
async fn admit<W: Caller>(
    state: Arc<State>,
    guard: &Arc<Guard>,
    head: &Parts,
    body: &mut Body,
    limit: usize,
) -> Result<Admitted<W>, Denial> {
    guard::refuse_other_sites(&head.headers)?;
    let connection = connection_of(head);
    let secret =
        (W::ACCESS != Access::Anybody).then(|| guard::bearer(&head.headers)).transpose()?;
    let member = match secret {
        Some(secret) => Some(guard.authenticate(secret, connection).await?),
        None => None,
    };
    let payer = member.map_or(Payer::Address(connection.address), Payer::Member);
    guard.count_call(payer)?;
    let caller = W::of(member).ok_or(Denial::WrongRole)?;
    let mut hold = guard.budgets.hold(payer);
    let body = body::read(body, limit, &mut hold).await?;
    guard.count_bytes(payer, body.len());
    member.into_iter().for_each(|member| state.note_call(member));
    let (guard, hold, language) = (guard.clone(), hold.into(), guard::language_of(&head.headers));
    Ok(Admitted { body, state, guard, caller, payer, hold, language, secret })
}

fn connection_of(head: &Parts) -> &Arc<Connection> {
    head.extensions.get().expect("the listener adds the connection")
}

impl<W: Caller> Admitted<W> {
    /// Runs `work` on a thread that may block, in the caller's language, once it is their turn.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&State, W) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        // They go with the task, which outlasts a caller who hangs up.
        let held = (self.hold.turn().await, self.hold.clone());
        let (state, guard, code) = (self.state.clone(), self.guard.clone(), self.language.clone());
        let Self { caller, payer, secret, .. } = *self;
        let checked = move || {
            let (_held, start) = (held, ThreadTime::now());
            guard.check_debt(payer)?;
            // The card may have ended while the request was arriving or waiting.
            if let Some(secret) = secret {
                state.member(&secret)?.ok_or(Denial::UnknownCard)?;
            }
            let outcome = work(&state, caller);
            guard.count_processor_time(payer, start.elapsed());
            outcome
        };
        let task = tokio::task::spawn_blocking(move || language::speaking(&code, checked));
        task.await.unwrap_or_else(|_| Err(self.speaking(|| Denial::Crashed.into())))
    }

    pub fn speaking<T>(&self, work: impl FnOnce() -> T) -> T {
        language::speaking(&self.language, work)
    }
}

pub(super) fn parse<T: DeserializeOwned>(body: &[u8]) -> Outcome<T> {
    body::check_values(body)?;
    serde_json::from_slice(body).map_err(|error| {
        // The error may quote any amount of the message.
        let detail: String = error.to_string().chars().take(200).collect();
        RefusalKind::Invalid.because(tr!("The server cannot read the message: {detail}", detail))
    })
}

fn json(value: &impl Serialize) -> Outcome<Response> {
    let body = serde_json::to_vec(value).map_err(|_| Denial::Crashed)?;
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, body).into_response())
}

fn refuse(refusal: Refusal) -> Response {
    let status = match refusal.kind {
        RefusalKind::Invalid => StatusCode::BAD_REQUEST,
        RefusalKind::UnknownCard => StatusCode::UNAUTHORIZED,
        RefusalKind::Forbidden => StatusCode::FORBIDDEN,
        RefusalKind::NotFound => StatusCode::NOT_FOUND,
        RefusalKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RefusalKind::TooFrequent => StatusCode::TOO_MANY_REQUESTS,
        RefusalKind::Storage => StatusCode::INSUFFICIENT_STORAGE,
        RefusalKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, json(&refusal).unwrap_or_default()).into_response()
}

impl Caller for Anybody {
    const ACCESS: Access = Access::Anybody;

    fn of(_: Option<Member>) -> Option<Self> {
        Some(Self)
    }
}

impl Caller for Member {
    const ACCESS: Access = Access::Member;

    fn of(member: Option<Member>) -> Option<Self> {
        member
    }
}

impl Caller for Student {
    const ACCESS: Access = Access::Student;

    fn of(member: Option<Member>) -> Option<Self> {
        Some(Self { class: member?.class, id: member?.student? })
    }
}

impl Caller for Teacher {
    const ACCESS: Access = Access::Teacher;

    fn of(member: Option<Member>) -> Option<Self> {
        member.filter(|it| it.student.is_none()).map(|it| Self { class: it.class })
    }
}
