//! The workspace in the browser's storage.

use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::tr;
use crate::workspace::{Cause, Listeners, Stamp, Storage, Wake};

/// `page/storage.js` takes every write at once, and says later which of them have failed.
pub(super) struct Browser {
    listeners: Arc<Listeners>,
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = isKept)]
    fn is_kept() -> bool;
    fn read(path: &str) -> Option<Uint8Array>;
    fn write(path: &str, bytes: Option<Uint8Array>);
    fn exists(path: &str) -> bool;
    #[wasm_bindgen(js_name = isFromOtherTab)]
    fn is_from_other_tab(path: &str) -> bool;
    fn list(prefix: &str) -> String;
    fn unsaved() -> String;
    fn retry();
    #[wasm_bindgen(js_name = takeOverwritten)]
    fn take_overwritten() -> Vec<Array>;
    #[wasm_bindgen(js_name = setUnsynced)]
    pub(super) fn set_unsynced(has_unsynced: bool);
    #[wasm_bindgen(js_name = takeAttemptToLeave)]
    pub(super) fn take_attempt_to_leave() -> bool;
    #[wasm_bindgen(js_name = onChange)]
    fn on_change(listener: JsValue);
}

impl Browser {
    pub(super) fn open() -> Self {
        let listeners = Arc::new(Listeners::default());
        let told = listeners.clone();
        on_change(Closure::<dyn Fn()>::new(move || told.wake()).into_js_value());
        Self { listeners }
    }
}

impl Storage for Browser {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        match read(path) {
            Some(bytes) if u64::from(bytes.length()) > limit => Err(Cause::TooLarge { limit }),
            bytes => Ok(bytes.map(|bytes| bytes.to_vec())),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        write(path, Some(bytes.into()));
        self.listeners.announce(path);
        Ok(())
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        write(path, None);
        self.listeners.announce(path);
        Ok(())
    }

    fn exists(&self, path: &str) -> bool {
        exists(path)
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let files: Vec<(String, u64, u64)> =
            serde_json::from_str(&list(&prefix)).unwrap_or_default();
        let stamped = |(path, length, mark)| (path, Stamp { length, mark, fresh: false });
        files.into_iter().map(stamped).collect()
    }

    fn listen(&self, wake: &Wake) {
        self.listeners.add(wake);
    }

    fn is_from_other_tab(&self, path: &str) -> bool {
        is_from_other_tab(path)
    }

    fn warning(&self) -> Option<String> {
        (!is_kept()).then(|| {
            tr!("This browser blocks storage, so your work is gone when you close the tab. Download it before you leave.")
        })
    }

    fn unsaved(&self) -> BTreeMap<String, Cause> {
        let files: Vec<(String, String)> = serde_json::from_str(&unsaved()).unwrap_or_default();
        let with_cause = |(path, reason): (String, String)| match reason.contains("QuotaExceeded") {
            true => (path, Cause::BrowserFull),
            false => (path, Cause::BrowserRefuses(reason)),
        };
        files.into_iter().map(with_cause).collect()
    }

    fn retry(&self) {
        retry();
    }

    fn take_overwritten(&self) -> Vec<(String, Vec<u8>)> {
        let file =
            |pair: Array| Some((pair.get(0).as_string()?, Uint8Array::from(pair.get(1)).to_vec()));
        take_overwritten().into_iter().filter_map(file).collect()
    }
}
