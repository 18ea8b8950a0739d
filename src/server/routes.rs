//! The way from a request to its handler and back. A handler's signature says who may call it, so
//! no route can be added without a guard.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::guard::{self, Denial, Guard, Payer};
use super::secret::SecretHash;
use super::signals::Topic;
use super::state::State;
use super::store::{ClassId, Member};
use crate::base::language;
use crate::remote::api::{
    Call, Feed, LONGEST_WAIT, ROOT, Refusal, RefusalKind, StudentId, Update, Watch,
};
use crate::tr;

/// For a request's whole body.
const SENDING_TIMEOUT: Duration = Duration::from_secs(300);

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
    pub state: Arc<State>,
    pub caller: W,
    pub body: Bytes,
    language: String,
    secret: Option<SecretHash>,
}

impl Routes {
    pub fn new(state: Arc<State>) -> Self {
        let guard = Arc::new(Guard::new(state.clone()));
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
                let (version, secret) = (*versions.borrow(), request.secret);
                let answer = move |state: &State, caller| {
                    // The card may have ended meanwhile.
                    if let Some(secret) = secret {
                        state.member(&secret)?.ok_or(Denial::UnknownCard)?;
                    }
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
            match admit::<W>(state, &guard, request, max_bytes).await {
                Ok((request, payer)) => {
                    let response = handler(request).await.unwrap_or_else(refuse);
                    guard.count_bytes(payer, response.body().size_hint().lower() as usize);
                    response
                }
                Err(denial) => refuse(language::speaking(&language, || denial.into())),
            }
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
            refuse(
                RefusalKind::NotFound
                    .because(language::speaking(&guard::language_of(request.headers()), reason)),
            )
        };
        (self.router.route("/api/{*rest}", post(unknown)), self.list)
    }
}

/// Nothing of the body is read before the caller is known.
async fn admit<W: Caller>(
    state: Arc<State>,
    guard: &Guard,
    request: Request,
    limit: usize,
) -> Result<(Admitted<W>, Payer), Denial> {
    guard::refuse_other_sites(request.headers())?;
    let address: IpAddr = *request.extensions().get().expect("the listener adds the address");
    let secret =
        (W::ACCESS != Access::Anybody).then(|| guard::bearer(request.headers())).transpose()?;
    let member = match secret {
        Some(secret) => Some(guard.authenticate(secret, address).await?),
        None => None,
    };
    let payer = member.map_or(Payer::Address(address), Payer::Member);
    guard.count_call(payer)?;
    let (caller, language) =
        (W::of(member).ok_or(Denial::WrongRole)?, guard::language_of(request.headers()));
    let body = read(request.into_body(), limit).await?;
    guard.count_bytes(payer, body.len());
    member.into_iter().for_each(|member| state.note_call(member));
    Ok((Admitted { state, caller, body, language, secret }, payer))
}

async fn read(body: Body, limit: usize) -> Result<Bytes, Denial> {
    if body.size_hint().lower() > limit as u64 {
        return Err(Denial::TooLarge { limit });
    }
    let bytes = timeout(SENDING_TIMEOUT, axum::body::to_bytes(body, limit)).await;
    bytes.ok().and_then(Result::ok).ok_or(Denial::Unfinished)
}

impl<W: Caller> Admitted<W> {
    /// Runs `work` on a thread that may block, in the caller's language.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&State, W) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let (state, caller, code) = (self.state.clone(), self.caller, self.language.clone());
        let task =
            tokio::task::spawn_blocking(move || language::speaking(&code, || work(&state, caller)));
        task.await
            .unwrap_or_else(|_| Err(language::speaking(&self.language, || Denial::Crashed.into())))
    }
}

pub(super) fn parse<T: DeserializeOwned>(body: &[u8]) -> Outcome<T> {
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
