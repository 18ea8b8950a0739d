//! Takes in students' work, and hands it out.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::classroom::HandIn;
use crate::remote::api::work::{Changes, FetchHistory, FetchWork, Save, ScriptVersion};
use crate::remote::api::{RefusalKind, StudentId};
use crate::server::presence;
use crate::server::routes::{Outcome, Routes, Student, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::workspace::locked;

pub(super) fn add(routes: &mut Routes) {
    routes.call(save);
    routes.call(fetch_work);
    routes.call(fetch_history);
}

fn save(state: &State, student: Student, mut save: Save) -> Outcome<Changes> {
    save.status = save.status.map(presence::shortened);
    if let Some(status) = &save.status
        && let Some(presence) = locked(&state.presences).get_mut(&student.id)
    {
        presence.note_status(status.clone(), Instant::now());
    }
    let changes = store(state, student.id, save);
    // The teacher also has to see a save that has failed.
    state.signals.notify(Topic::Overview(student.class));
    changes
}

fn store(state: &State, student: StudentId, save: Save) -> Outcome<Changes> {
    let Save { since, work, status } = save;
    work.check_size()
        .and_then(|()| work.check_paths())
        .map_err(|it| RefusalKind::Invalid.because(it))?;
    let turn = state.turn_to_save(student);
    let _turn = locked(&turn);
    let mut changes = state.store.changes(student, since)?;
    let sent = work.into_parts();
    let joined = join(state, student, &sent)?;
    if !joined.is_empty() {
        changes.revision = state.store.put_parts(student, &joined, status.as_ref())?;
        state.signals.notify(Topic::News(student));
    }
    // What the join has put back into a part that only the caller had changed is no news: an
    // answer that they have just erased must not come back while they type another.
    let mut news = changes.work.into_parts();
    for (path, part) in joined {
        if news.contains_key(&path) || !sent.contains_key(&path) {
            news.insert(path, part);
        }
    }
    Ok(Changes { work: HandIn::of_parts(news.into_values()), ..changes })
}

/// The parts that are to be stored anew.
fn join(
    state: &State,
    student: StudentId,
    sent: &BTreeMap<String, HandIn>,
) -> Outcome<BTreeMap<String, HandIn>> {
    let mut joined = BTreeMap::new();
    for (path, part) in sent {
        let Some(stored) = state.store.part(student, path)? else {
            joined.insert(path.clone(), part.clone());
            continue;
        };
        let parts =
            part.clone().join_part(&stored).map_err(|it| RefusalKind::Invalid.because(it))?;
        joined.extend(parts.into_iter().filter(|(_, part)| *part != stored));
    }
    Ok(joined)
}

fn fetch_work(state: &State, teacher: Teacher, call: FetchWork) -> Outcome<Changes> {
    let name = state.store.student(teacher.class, call.student)?.name;
    let Changes { revision, work } = state.store.changes(call.student, call.since)?;
    Ok(Changes { revision, work: HandIn { name, ..work } })
}

fn fetch_history(
    state: &State,
    teacher: Teacher,
    call: FetchHistory,
) -> Outcome<Vec<ScriptVersion>> {
    state.store.student(teacher.class, call.student)?;
    Ok(state.store.history(call.student, &call.path)?)
}
