//! `lifelab sync`, and the syncing that other commands do as they go.

use std::sync::Arc;
use std::sync::mpsc::channel;

use super::{CommandError, Options, feedback, output};
use crate::classroom::feedback::Inbox;
use crate::classroom::{Conflict, Membership};
use crate::remote::api::feedback::FetchFeedback;
use crate::remote::{SyncState, Syncer};
use crate::tr;
use crate::workspace::{SET_ASIDE, Workspace};

/// How many of the fetched files are named.
const MAX_LINES: usize = 40;

pub(super) fn run(options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    let Some(membership) = Membership::load(&workspace)? else {
        return Err(CommandError::Input(tr!(
            "This work is in no class yet. Run: lifelab join ADDRESS --card \"YOUR CARD\""
        )));
    };
    once(&workspace, membership)
}

/// Fetches all and sends what the server lacks. It fails unless the server has stored that.
pub(super) fn once(workspace: &Workspace, membership: Membership) -> Result<(), CommandError> {
    let (wake, woken) = channel();
    // Sending fails only when nobody waits any more.
    let wake = Arc::new(move || wake.send(()).unwrap_or_default());
    let mut syncer = Syncer::new(workspace, membership, wake);
    let mut fetched = syncer.poll(&mut || {});
    while let Some(wait) = syncer.due_in().filter(|_| !syncer.is_done()) {
        woken.recv_timeout(wait).ok();
        fetched.extend(syncer.poll(&mut || {}));
    }
    fetched.retain(|path| path.ends_with(".rhai") && workspace.exists(path));
    fetched.sort();
    fetched.dedup();
    for file in fetched.iter().take(MAX_LINES) {
        output::print(&tr!("Fetched {file}", file))?;
    }
    for conflict in Conflict::all(workspace)? {
        output::print(&tr!(
            "{file} was changed in two places. The other version is in {folder}. Open the app to choose.",
            file = conflict.title(),
            folder = workspace.shown(SET_ASIDE)
        ))?;
    }
    match syncer.state() {
        SyncState::Saved => {
            output::print(&SyncState::Saved.explanation())?;
            let fetched = syncer.client().wait(&FetchFeedback {});
            Inbox::receive(workspace, &fetched.map_err(|it| CommandError::Input(it.to_string()))?)?;
            feedback::print_unread(workspace)
        }
        state => Err(CommandError::Input(advice(&state))),
    }
}

/// The state's explanation, with the command that may mend it.
pub(super) fn advice(state: &SyncState) -> String {
    let way_on = match state {
        SyncState::Offline(_) => tr!("If its address has changed, run: lifelab join ADDRESS"),
        SyncState::Ended => tr!("Then run: lifelab join ADDRESS --card \"YOUR CARD\""),
        _ => return state.explanation(),
    };
    format!("{}\n{way_on}", state.explanation())
}
