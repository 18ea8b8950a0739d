//! Decides who a request is from, and whether it may go on.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_LANGUAGE, AUTHORIZATION, HOST, ORIGIN};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::budget::{Budgets, Registry};
use super::connections::{Connection, Connections, Payer};
use super::secret::{self, SecretHash};
use super::state::State;
use super::store::{Member, StoreError};
use super::throttle::Throttle;
use crate::base::language;
use crate::remote::api::{Refusal, RefusalKind};
use crate::tr;

/// In a second, a student may make 40 calls, move 2 MB or use half a core. They can save up ten
/// seconds of that.
const CALL_COST: Duration = Duration::from_millis(25);
const BYTES_PER_SECOND: f64 = 2e6;
const CORE_SHARE: u32 = 2;
const BURST: Duration = Duration::from_secs(10);

/// A teacher fetches everybody's work, and all visitors of a school may share one address.
const CROWD: u32 = 10;

/// After a wrong card, the next from that address is not looked at for a while. The more there
/// are waiting, the shorter that is, so a right card among them gets in within about two seconds.
const LONGEST_PAUSE: Duration = Duration::from_millis(25);
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Guard {
    pub budgets: Budgets,
    connections: Arc<Connections>,
    state: Arc<State>,
    /// By address, the queue of cards, with the time at which the next is looked at.
    gates: Registry<IpAddr, Mutex<Instant>>,
    usage: Throttle<Payer>,
}

/// Why a request is not let through. It has no words yet, as tasks have no language.
pub(super) enum Denial {
    OtherSite,
    UnknownCard,
    WrongRole,
    TooFrequent,
    TooLarge { limit: usize },
    TooManyValues,
    Unfinished,
    Store(StoreError),
    Crashed,
}

impl Guard {
    pub fn new(state: Arc<State>, connections: Arc<Connections>) -> Self {
        let (budgets, gates, usage) = (Budgets::new(), Registry::default(), Throttle::new(BURST));
        Self { budgets, connections, state, gates, usage }
    }

    pub async fn authenticate(
        &self,
        secret: SecretHash,
        connection: &Arc<Connection>,
    ) -> Result<Member, Denial> {
        let member = match connection.has_proved(&secret) {
            true => self.state.member(&secret),
            false => self.look_up_in_turn(&secret, connection.address).await,
        };
        let member = member.map_err(Denial::Store)?.ok_or(Denial::UnknownCard)?;
        self.connections.assign(connection, secret, member);
        Ok(member)
    }

    /// Right cards wait in the same queue as wrong ones, or the delay itself would be the answer.
    /// Nobody is turned away from it, so guessing cannot lock out those who share the address.
    async fn look_up_in_turn(
        &self,
        secret: &SecretHash,
        address: IpAddr,
    ) -> Result<Option<Member>, StoreError> {
        let gate = self.gates.get(address, || Mutex::new(Instant::now()));
        let mut opens_at = gate.lock().await;
        if *opens_at > Instant::now() {
            tokio::time::sleep_until(*opens_at).await;
        }
        let member = self.state.member(secret)?;
        if member.is_none() {
            let share = Duration::from_secs(1) / Arc::strong_count(&gate) as u32;
            *opens_at = Instant::now() + share.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            // The gate must outlast this request, even if its sender hangs up.
            let (gate, until) = (gate.clone(), *opens_at);
            tokio::spawn(async move {
                tokio::time::sleep_until(until).await;
                drop(gate);
            });
        }
        Ok(member)
    }

    pub fn count_call(&self, payer: Payer) -> Result<(), Denial> {
        if self.usage.allows(payer, share(payer, CALL_COST)) {
            Ok(())
        } else {
            Err(Denial::TooFrequent)
        }
    }

    /// For a request that has waited for its turn: those before it may have cost much.
    pub fn check_debt(&self, payer: Payer) -> Result<(), Denial> {
        if self.usage.debt(&payer) > 2 * BURST { Err(Denial::TooFrequent) } else { Ok(()) }
    }

    pub fn count_bytes(&self, payer: Payer, bytes: usize) {
        let cost = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        self.usage.charge(payer, share(payer, cost));
    }

    pub fn count_processor_time(&self, payer: Payer, time: Duration) {
        self.usage.charge(payer, share(payer, time * CORE_SHARE));
    }
}

fn share(payer: Payer, cost: Duration) -> Duration {
    let is_student = matches!(payer, Payer::Member(Member { student: Some(_), .. }));
    if is_student { cost } else { cost / CROWD }
}

pub(super) fn header(
    headers: &HeaderMap,
    name: impl axum::http::header::AsHeaderName,
) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

pub(super) fn language_of(headers: &HeaderMap) -> String {
    let code = header(headers, ACCEPT_LANGUAGE).and_then(|it| it.get(..2));
    code.unwrap_or(language::ENGLISH).to_ascii_lowercase()
}

pub(super) fn bearer(headers: &HeaderMap) -> Result<SecretHash, Denial> {
    let token = header(headers, AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    token.map(secret::hash).ok_or(Denial::UnknownCard)
}

/// A browser names the page's site in every POST. Over `https` it also says whether that is this
/// one. Otherwise a proxy in front has to pass on the host.
pub(super) fn refuse_other_sites(headers: &HeaderMap) -> Result<(), Denial> {
    let Some(origin) = header(headers, ORIGIN) else { return Ok(()) };
    if header(headers, "sec-fetch-site") == Some("same-origin") {
        return Ok(());
    }
    let site = origin.split_once("://").map(|(_, site)| site).ok_or(Denial::OtherSite)?;
    let hosts = [header(headers, HOST), header(headers, "x-forwarded-host")];
    let is_own = hosts.into_iter().flatten().any(|host| host.eq_ignore_ascii_case(site));
    if is_own { Ok(()) } else { Err(Denial::OtherSite) }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Self {
        use RefusalKind::{Forbidden, Internal, Invalid, TooFrequent, TooLarge, UnknownCard};
        match denial {
            Denial::OtherSite => {
                Forbidden.because(tr!("The server answers only its own pages, not another site's."))
            }
            Denial::UnknownCard => UnknownCard.because(tr!(
                "The server does not know this card or key. Check the words. If they are right, it has been replaced."
            )),
            Denial::WrongRole => Forbidden.because(tr!("This card or key does not allow that.")),
            Denial::TooFrequent => {
                TooFrequent.because(tr!("That was too much at once. Try again in a moment."))
            }
            Denial::TooLarge { limit } => TooLarge
                .because(tr!("The message is larger than {size} KB, which is the most that the server takes.", size = limit >> 10)),
            Denial::TooManyValues => TooLarge.because(tr!("The message has more entries than the server takes.")),
            Denial::Unfinished => Invalid.because(tr!("The message did not arrive whole.")),
            Denial::Store(error) => error.into(),
            Denial::Crashed => Internal.because(tr!("The server has failed at this. Try it again.")),
        }
    }
}
