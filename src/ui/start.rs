//! What the command line or the page tells the app when it starts.

use super::{PickedFile, Route};
use crate::assistant::Machine;

/// How the app was started.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub route: Route,
    /// Leaving the first page's game closes the window.
    pub only_this: bool,
    /// The workspace is known to be that of the person in front of the screen, so nobody is asked.
    pub knows_person: bool,
    /// Class settings for whoever is going to work, such as those that a link names.
    pub class_file: Option<PickedFile>,
    /// The browser deletes the site's storage after a week without a visit.
    pub storage_expires: bool,
    /// Holds in place of the setting, until the user picks a language.
    pub language: Option<String>,
    /// On the web, the page's address up to its `#`.
    pub link_base: Option<String>,
    /// On the web, the address of the class server that the page is from, if it is from one.
    pub server: Option<String>,
    /// Every new game gets this seed. Without it, each gets its own.
    pub seed: Option<u64>,
    /// The assistant's variables and key.
    pub machine: Machine,
    /// Where "Start a class" keeps its classes, and where it listens. Without it, none can start.
    #[cfg(not(target_arch = "wasm32"))]
    pub hosting: Option<crate::live::class::HostOptions>,
}
