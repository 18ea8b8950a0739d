//! A class's server as the app and the commands see it: what can be asked of it, and the asking.

pub mod api;
mod client;
mod error;
mod invitation;
mod refetch;
mod subscription;
mod sync;

pub use client::{Client, Response};
pub use error::RemoteError;
pub use invitation::Invitation;
pub use refetch::{RETRY_AFTER, Refetch};
pub use subscription::Subscription;
pub use sync::{SyncState, Syncer};
