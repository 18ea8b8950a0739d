//! A student's news, the teacher's overview, and steering the class.

use std::time::Instant;

use crate::classroom::ClassSettings;
use crate::remote::api::StudentId;
use crate::remote::api::class::{
    FetchSettings, Identify, Identity, LowerHand, News, NewsFeed, Overview, OverviewFeed, Pause,
    RaiseHand, SetSettings, Tile,
};
use crate::server::presence::Presence;
use crate::server::routes::{Outcome, Routes, Student, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::server::store::{ClassId, Member, StudentRow};
use crate::workspace::locked;

pub(super) fn add(routes: &mut Routes) {
    routes.call(identify);
    routes.call(fetch_settings);
    routes.call(set_settings);
    routes.call(raise_hand);
    routes.call(lower_hand);
    routes.call(pause);
    routes.feed(|_, student: Student, _| Ok(Topic::News(student.id)), news);
    routes.feed(|_, teacher: Teacher, _| Ok(Topic::Overview(teacher.class)), overview);
}

fn identify(state: &State, member: Member, _: Identify) -> Outcome<Identity> {
    let student = member.student.map(|id| state.store.student(member.class, id)).transpose()?;
    Ok(Identity {
        class: state.store.class(member.class)?.name,
        student: student.map(|it| it.name),
    })
}

fn fetch_settings(
    state: &State,
    member: Member,
    _: FetchSettings,
) -> Outcome<Option<ClassSettings>> {
    Ok(state.store.settings(member.class)?)
}

fn set_settings(state: &State, teacher: Teacher, call: SetSettings) -> Outcome<()> {
    state.store.set_settings(teacher.class, &call.settings)?;
    super::matches::put_games_away(state, teacher.class)?;
    Ok(state.notify_class(teacher.class)?)
}

fn raise_hand(state: &State, student: Student, call: RaiseHand) -> Outcome<()> {
    set_hand(state, student.class, student.id, call.is_raised)
}

fn lower_hand(state: &State, teacher: Teacher, call: LowerHand) -> Outcome<()> {
    set_hand(state, teacher.class, call.student, false)
}

fn set_hand(state: &State, class: ClassId, student: StudentId, is_raised: bool) -> Outcome<()> {
    state.store.student(class, student)?;
    if let Some(Presence { hand_raised, .. }) = locked(&state.presences).get_mut(&student) {
        *hand_raised = is_raised.then(|| hand_raised.unwrap_or_else(Instant::now));
    }
    state.notify_student(class, student);
    Ok(())
}

fn pause(state: &State, teacher: Teacher, call: Pause) -> Outcome<()> {
    if call.is_paused {
        locked(&state.paused).insert(teacher.class);
    } else {
        locked(&state.paused).remove(&teacher.class);
    }
    Ok(state.notify_class(teacher.class)?)
}

fn news(state: &State, student: Student, _: NewsFeed) -> Outcome<News> {
    let (class, row) =
        (state.store.class(student.class)?, state.store.student(student.class, student.id)?);
    let is_hand_raised =
        locked(&state.presences).get(&row.id).is_some_and(|it| it.hand_raised.is_some());
    Ok(News {
        class: class.name,
        name: row.name,
        is_paused: locked(&state.paused).contains(&class.id),
        is_hand_raised,
        // A question tells what is wrong with a damaged one.
        has_assistant: !matches!(state.assistant(), Ok(None)),
        work_revision: row.work_revision,
        feedback_revision: state.store.shown_feedback_revision(row.id)?,
        gallery_revision: state.store.gallery_revision(class.id)?,
        settings_revision: class.settings_revision,
    })
}

fn overview(state: &State, teacher: Teacher, _: OverviewFeed) -> Outcome<Overview> {
    let (class, students) =
        (state.store.class(teacher.class)?, state.store.students(teacher.class)?);
    let tiles = students.into_iter().map(|row| tile(state, row)).collect();
    let doors = locked(&state.doors);
    Ok(Overview {
        class: class.name,
        is_paused: locked(&state.paused).contains(&class.id),
        settings_revision: class.settings_revision,
        door: doors.code(class.id),
        visitors: doors.waiting(class.id),
        tiles,
        feedback_revision: state.store.feedback_revision(class.id)?,
        gallery_revision: state.store.gallery_revision(class.id)?,
        storage_problem: state.store.problem().map(|problem| problem.to_string()),
    })
}

fn tile(state: &State, row: StudentRow) -> Tile {
    let (presence, now) = (locked(&state.presences).get(&row.id).cloned(), Instant::now());
    let online = presence.as_ref().filter(|presence| presence.is_online(now));
    Tile {
        student: row.id,
        name: row.name,
        is_online: online.is_some(),
        seconds_without_progress: online.map_or(0, |it| it.without_progress(now).as_secs()),
        hand_seconds: online.and_then(|it| Some((now - it.hand_raised?).as_secs())),
        status: presence.and_then(|it| it.status).unwrap_or(row.status),
        work_revision: row.work_revision,
    }
}
