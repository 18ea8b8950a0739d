//! Why a call has no reply.

use super::api::{Refusal, RefusalKind};
use crate::{http, tr};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RemoteError {
    /// With the system's reason, if it tells one.
    #[error("{}{}", tr!("The class's server cannot be reached."), in_brackets(.0.as_deref()))]
    Unreachable(Option<String>),
    #[error("{}", tr!("What answers at this address is not a lifelab server (status {status}). \
        Check the address.", status))]
    Foreign { status: u16 },
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl RemoteError {
    pub fn kind(&self) -> Option<RefusalKind> {
        match self {
            Self::Refused(refusal) => Some(refusal.kind),
            _ => None,
        }
    }

    /// Whether the same call may work later.
    pub fn is_passing(&self) -> bool {
        use RefusalKind::{Internal, Storage, TooFrequent};
        matches!(self.kind(), None | Some(TooFrequent | Storage | Internal))
    }
}

impl From<http::Error> for RemoteError {
    fn from(error: http::Error) -> Self {
        match error {
            http::Error::Unreachable(reason) => Self::Unreachable(reason),
            http::Error::TimedOut | http::Error::NotHttp | http::Error::CutOff => {
                Self::Unreachable(None)
            }
        }
    }
}

fn in_brackets(reason: Option<&str>) -> String {
    reason.map(|reason| format!(" ({reason})")).unwrap_or_default()
}
