//! Notices when files change, whoever changes them and however.

#[cfg(not(target_arch = "wasm32"))]
mod folder;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Scanner, Wake, Workspace};

/// Watches all files that [`Workspace::list`] shows, until it is dropped. The program's own
/// writes are reported too.
pub struct Watcher(Backend);

enum Backend {
    /// Other programs may write, so a thread keeps looking.
    #[cfg(not(target_arch = "wasm32"))]
    Folder(folder::FolderWatcher),
    /// The storage itself tells of each write, for as long as `_listener` lives.
    Notified { scanner: Scanner, written: Arc<AtomicBool>, _listener: Wake },
}

impl Watcher {
    /// Starts watching; the workspace's folder need not exist yet. `wake` is called, on any
    /// thread, when [`changes`](Self::changes) has something new, and at no other time.
    pub fn new(workspace: &Workspace, wake: impl Fn() + Send + Sync + 'static) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(root) = workspace.folder() {
            return Self(Backend::Folder(folder::FolderWatcher::start(workspace, root, wake)));
        }
        let written = Arc::new(AtomicBool::new(false));
        let flag = written.clone();
        let listener: Wake = Arc::new(move || {
            flag.store(true, Ordering::SeqCst);
            wake();
        });
        workspace.storage().listen(&listener);
        let scanner = Scanner::new(workspace, Duration::ZERO);
        Self(Backend::Notified { scanner, written, _listener: listener })
    }

    /// The paths of the files changed, made or deleted since the last call, sorted. It never
    /// waits, and is cheap enough for every frame.
    pub fn changes(&mut self) -> Vec<String> {
        match &mut self.0 {
            #[cfg(not(target_arch = "wasm32"))]
            Backend::Folder(watcher) => watcher.changes(),
            Backend::Notified { scanner, written, .. } => {
                if written.swap(false, Ordering::SeqCst) {
                    scanner.changes(Duration::ZERO)
                } else {
                    Vec::new()
                }
            }
        }
    }
}
