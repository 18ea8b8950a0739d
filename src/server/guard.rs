//! Decides who a request is from, and whether it may go on.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_LANGUAGE, AUTHORIZATION, HOST, ORIGIN};

use super::secret::{self, SecretHash};
use super::state::State;
use super::store::{Member, StoreError};
use super::throttle::Throttle;
use crate::base::language;
use crate::remote::api::{Refusal, RefusalKind};
use crate::tr;
use crate::workspace::locked;

/// A student may make 40 calls or move 2 MB a second, and save up ten seconds of that.
const CALL_COST: Duration = Duration::from_millis(25);
const BYTES_PER_SECOND: f64 = 2e6;
const BURST: Duration = Duration::from_secs(10);

/// A teacher fetches everybody's work, and all visitors of a school may share one address.
const CROWD: u32 = 10;

/// After 100 wrong cards, an address may try 20 a second.
const GUESS_COST: Duration = Duration::from_millis(50);
const GUESS_BURST: Duration = Duration::from_secs(5);
const LONGEST_QUEUE: Duration = Duration::from_secs(15);

pub(super) struct Guard {
    state: Arc<State>,
    /// Cards and keys that have been right in this run. They never queue behind guesses.
    proven: Mutex<HashSet<SecretHash>>,
    guesses: Throttle<IpAddr>,
    usage: Throttle<Payer>,
}

/// Whose limits a request counts towards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Payer {
    Member(Member),
    Address(IpAddr),
}

/// Why a request is not let through. It has no words yet, as tasks have no language.
pub(super) enum Denial {
    OtherSite,
    UnknownCard,
    WrongRole,
    TooFrequent,
    TooLarge { limit: usize },
    Unfinished,
    Store(StoreError),
    Crashed,
}

impl Guard {
    pub fn new(state: Arc<State>) -> Self {
        let (guesses, usage) = (Throttle::new(GUESS_BURST), Throttle::new(BURST));
        Self { state, proven: Mutex::default(), guesses, usage }
    }

    /// Right cards wait in the same queue as wrong ones, or the delay itself would be the answer.
    pub async fn authenticate(
        &self,
        secret: SecretHash,
        address: IpAddr,
    ) -> Result<Member, Denial> {
        let is_proven = locked(&self.proven).contains(&secret);
        if !is_proven {
            let wait = self.guesses.reserve(address, GUESS_COST, LONGEST_QUEUE);
            tokio::time::sleep(wait.ok_or(Denial::TooFrequent)?).await;
        }
        let member =
            self.state.member(&secret).map_err(Denial::Store)?.ok_or(Denial::UnknownCard)?;
        if !is_proven {
            self.guesses.refund(&address, GUESS_COST);
            locked(&self.proven).insert(secret);
        }
        Ok(member)
    }

    pub fn count_call(&self, payer: Payer) -> Result<(), Denial> {
        let cost = CALL_COST / payer.allowance();
        self.usage.reserve(payer, cost, Duration::ZERO).map(drop).ok_or(Denial::TooFrequent)
    }

    pub fn count_bytes(&self, payer: Payer, bytes: usize) {
        let cost = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        self.usage.charge(payer, cost / payer.allowance());
    }
}

impl Payer {
    fn allowance(self) -> u32 {
        if let Self::Member(Member { student: Some(_), .. }) = self { 1 } else { CROWD }
    }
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

/// A browser names the page's site in every POST. A proxy in front has to pass on the host.
pub(super) fn refuse_other_sites(headers: &HeaderMap) -> Result<(), Denial> {
    let Some(origin) = header(headers, ORIGIN) else { return Ok(()) };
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
            Denial::Unfinished => Invalid.because(tr!("The message did not arrive whole.")),
            Denial::Store(error) => error.into(),
            Denial::Crashed => Internal.because(tr!("The server has failed at this. Try it again.")),
        }
    }
}
