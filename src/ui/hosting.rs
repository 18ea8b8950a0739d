//! What the pages ask about a class that this window serves. A browser serves none.

use super::Shell;
use crate::live::LiveClass;

#[cfg(not(target_arch = "wasm32"))]
impl Shell {
    pub(super) fn can_host(&self) -> bool {
        self.start.hosting.is_some()
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.host.is_some()
    }

    pub(super) fn hosts_without_site(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.server.site().advice().is_some())
    }

    /// Where other devices reach a class.
    pub(super) fn class_url(&self, class: &LiveClass) -> String {
        self.host.as_ref().map_or(class.client().url(), |host| &host.url).to_owned()
    }
}

#[cfg(target_arch = "wasm32")]
impl Shell {
    pub(super) fn can_host(&self) -> bool {
        false
    }

    pub(super) fn is_hosting(&self) -> bool {
        false
    }

    pub(super) fn hosts_without_site(&self) -> bool {
        false
    }

    pub(super) fn class_url(&self, class: &LiveClass) -> String {
        class.client().url().to_owned()
    }
}
