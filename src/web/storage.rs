//! The workspace in the browser's storage.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::*;

use crate::tr;
use crate::workspace::{Cause, History, Listeners, Stamp, Storage, Wake, is_listed};

/// The first character of a stored value says how the file is spelt in the rest.
const TEXT: char = 't';
const BASE64: char = 'b';

/// Old versions make way for a file up to this size. A larger one might not fit even then.
const LARGEST_MADE_ROOM_FOR: usize = 64 << 10;

/// Reads and writes go straight through, so that two tabs never work on stale copies.
pub(super) struct Browser {
    listeners: Arc<Listeners>,
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = isKept)]
    fn is_kept() -> bool;
    fn get(path: &str) -> Option<String>;
    fn set(path: &str, value: &str) -> bool;
    fn remove(path: &str);
    fn paths() -> Vec<String>;
    #[wasm_bindgen(js_name = onOutsideChange)]
    fn on_outside_change(changed: JsValue);
    #[wasm_bindgen(js_name = askBeforeLosing)]
    fn ask_before_losing(would_lose_work: JsValue);
}

impl Browser {
    pub(super) fn open() -> Self {
        let listeners = Arc::new(Listeners::default());
        let told = listeners.clone();
        on_outside_change(Closure::<dyn Fn()>::new(move || told.wake()).into_js_value());
        Self { listeners }
    }
}

/// Has the browser ask before it closes a tab in which `would_lose_work` holds.
pub(super) fn guard_closing(would_lose_work: impl Fn() -> bool + 'static) {
    ask_before_losing(Closure::<dyn Fn() -> bool>::new(would_lose_work).into_js_value());
}

impl Storage for Browser {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Cause> {
        match get(path).map(|value| bytes_of(&value)) {
            Some(bytes) if bytes.len() as u64 > limit => Err(Cause::TooLarge { limit }),
            bytes => Ok(bytes),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Cause> {
        let value = match str::from_utf8(bytes) {
            Ok(text) => format!("{TEXT}{text}"),
            Err(_) => format!("{BASE64}{}", BASE64_STANDARD.encode(bytes)),
        };
        let is_work = is_listed(path, "") && bytes.len() <= LARGEST_MADE_ROOM_FOR;
        if !(set(path, &value) || (is_work && set_in_place_of_old_versions(path, &value))) {
            return Err(Cause::BrowserFull);
        }
        self.listeners.announce(path);
        Ok(())
    }

    fn remove(&self, path: &str) -> Result<(), Cause> {
        remove(path);
        self.listeners.announce(path);
        Ok(())
    }

    fn exists(&self, path: &str) -> bool {
        get(path).is_some()
    }

    fn list(&self, folder: &str) -> BTreeMap<String, Stamp> {
        let stamped = |path: String| {
            let bytes = bytes_of(&get(&path)?);
            let mark = rustc_hash::FxBuildHasher.hash_one(&bytes);
            Some((path, Stamp { length: bytes.len() as u64, mark, fresh: false }))
        };
        paths().into_iter().filter(|path| is_listed(path, folder)).filter_map(stamped).collect()
    }

    fn listen(&self, wake: &Wake) {
        self.listeners.add(wake);
    }

    fn warning(&self) -> Option<String> {
        (!is_kept()).then(|| {
            tr!("This browser blocks storage, so your work is gone when you close the tab. Download it before you leave.")
        })
    }
}

/// A student cannot clear the browser's storage by hand, so the oldest history gives way.
fn set_in_place_of_old_versions(path: &str, value: &str) -> bool {
    History::least_needed(paths()).into_iter().any(|old| {
        remove(&old);
        set(path, value)
    })
}

/// A value that something else wrote counts as its own text, so it shows up as a damaged file.
fn bytes_of(value: &str) -> Vec<u8> {
    let decoded = value.strip_prefix(BASE64).and_then(|rest| BASE64_STANDARD.decode(rest).ok());
    decoded.unwrap_or_else(|| value.strip_prefix(TEXT).unwrap_or(value).into())
}
