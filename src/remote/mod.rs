//! A class's server as the app and the commands see it: what can be asked of it, and the asking.

pub mod api;
mod client;
mod error;
mod subscription;

pub use client::{Client, Response};
pub use error::RemoteError;
pub use subscription::Subscription;
