//! Takes in students' work, and hands it out.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::classroom::HandIn;
use crate::classroom::hand_in::limits::folders_of;
use crate::lesson::LessonError;
use crate::remote::api::work::{Changes, FetchHistory, FetchWork, Save, ScriptVersion};
use crate::remote::api::{Refusal, RefusalKind, StudentId};
use crate::server::presence;
use crate::server::routes::{Outcome, Routes, Student, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::tr;
use crate::workspace::locked;

/// For one save. A device whose save is refused sends its parts one by one.
const MAX_JOINING_TIME: Duration = Duration::from_secs(2);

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
    work.check_size().and_then(|()| work.check_paths()).map_err(invalid)?;
    let sent = work.into_parts();
    sent.iter().try_for_each(|(path, part)| part.check_part(path)).map_err(invalid)?;
    let turn = state.turn_to_save(student);
    let _turn = locked(&turn);
    let mut changes = state.store.changes(student, since)?;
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
    let (mut joined, mut has_new_path, start) = (BTreeMap::new(), false, ThreadTime::now());
    for (path, part) in sent {
        if start.elapsed() > MAX_JOINING_TIME {
            let reason = tr!("Too many files have changed on two computers to join them at once.");
            return Err(RefusalKind::TooLarge.because(reason));
        }
        let stored = state.store.part(student, path)?;
        has_new_path |= !stored.as_ref().is_some_and(HandIn::has_files);
        let Some(stored) = stored else {
            joined.insert(path.clone(), part.clone());
            continue;
        };
        let parts = part.clone().join_part(&stored).map_err(invalid)?;
        parts.iter().try_for_each(|(path, part)| part.check_part(path)).map_err(invalid)?;
        joined.extend(parts.into_iter().filter(|(_, part)| *part != stored));
    }
    if has_new_path {
        refuse_file_as_folder(state, student, &joined)?;
    }
    Ok(joined)
}

/// No disk could take such work, so no device could fetch any of it.
fn refuse_file_as_folder(
    state: &State,
    student: StudentId,
    joined: &BTreeMap<String, HandIn>,
) -> Outcome<()> {
    let mut paths = state.store.paths_with_files(student)?;
    paths.retain(|path| !joined.contains_key(path));
    paths.extend(joined.iter().filter(|(_, part)| part.has_files()).map(|it| it.0.clone()));
    let clash = paths.iter().flat_map(|path| folders_of(path)).find(|it| paths.contains(*it));
    clash.map_or(Ok(()), |path| Err(invalid(HandIn::file_and_folder(path))))
}

fn invalid(reason: LessonError) -> Refusal {
    RefusalKind::Invalid.because(reason)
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
