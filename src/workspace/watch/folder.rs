//! Watches a folder on disk.
//!
//! The system's events only say when to look; what changed is always found by the [`Scanner`].
//! Network drives and WSL send no events, so it also looks twice a second without one.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::workspace::{Scanner, Workspace, locked};

const POLL_EVERY: Duration = Duration::from_millis(500);

/// A large or slow folder is polled less often: the pause is this many times the look.
const PAUSE_PER_LOOK: u32 = 20;

const MAX_PAUSE: Duration = Duration::from_secs(10);

/// One save is several events. It counts as done after this long without another …
const QUIET: Duration = Duration::from_millis(10);

/// … or after this long, in a folder that is never quiet.
const MAX_BURST: Duration = Duration::from_millis(50);

/// How long a save may leave a file empty or missing.
const PATIENCE: Duration = Duration::from_millis(1500);

pub(super) struct FolderWatcher {
    changed: Arc<Mutex<BTreeSet<String>>>,
    signals: Sender<Signal>,
}

enum Signal {
    Look,
    Stop,
}

impl FolderWatcher {
    pub(super) fn start(
        workspace: &Workspace,
        root: &Path,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (signals, inbox) = channel();
        let watcher = Self { changed: Arc::default(), signals: signals.clone() };
        let (root, changed) = (root.to_owned(), watcher.changed.clone());
        let mut scanner = Scanner::new(workspace, PATIENCE);
        std::thread::spawn(move || {
            let start = Instant::now();
            let mut events = None;
            loop {
                let began = Instant::now();
                events =
                    root.is_dir().then(|| events.or_else(|| listen(&root, &signals))).flatten();
                let found = scanner.changes(start.elapsed());
                if !found.is_empty() {
                    locked(&changed).extend(found);
                    wake();
                }
                let pause = (began.elapsed() * PAUSE_PER_LOOK).clamp(POLL_EVERY, MAX_PAUSE);
                if let Signal::Stop = wait(&inbox, pause) {
                    return;
                }
            }
        });
        watcher
    }

    pub(super) fn changes(&self) -> Vec<String> {
        std::mem::take(&mut *locked(&self.changed)).into_iter().collect()
    }
}

impl Drop for FolderWatcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

/// Waits for the end of a save, or of the pause.
fn wait(inbox: &Receiver<Signal>, pause: Duration) -> Signal {
    let mut first_event = None;
    loop {
        match inbox.recv_timeout(if first_event.is_some() { QUIET } else { pause }) {
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return Signal::Stop,
            Err(RecvTimeoutError::Timeout) => return Signal::Look,
            Ok(Signal::Look) => {
                if first_event.get_or_insert_with(Instant::now).elapsed() > MAX_BURST {
                    return Signal::Look;
                }
            }
        }
    }
}

/// Asks the system for events. Where it has none to give, polling is all there is.
fn listen(root: &Path, signals: &Sender<Signal>) -> Option<RecommendedWatcher> {
    let (folder, signals) = (root.to_owned(), signals.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.ok().is_none_or(|event| matters(&event, &folder)) {
            signals.send(Signal::Look).ok();
        }
    })
    .ok()?;
    watcher.watch(root, RecursiveMode::Recursive).ok()?;
    Some(watcher)
}

/// Looking at files is itself an event, and would otherwise never end.
fn matters(event: &Event, root: &Path) -> bool {
    let is_dotted = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
    let is_hidden =
        |path: &Path| path.strip_prefix(root).is_ok_and(|rest| rest.components().any(is_dotted));
    event.need_rescan() || !(event.kind.is_access() || event.paths.iter().all(|p| is_hidden(p)))
}
