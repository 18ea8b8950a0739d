//! Takes in the teacher's comments and marks, and hands each student their own.

use std::collections::BTreeMap;

use crate::classroom::feedback::Feedback;
use crate::remote::api::StudentId;
use crate::remote::api::feedback::{FetchFeedback, FetchGradebook, WriteFeedback};
use crate::server::routes::{Outcome, Routes, Student, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;

pub(super) fn add(routes: &mut Routes) {
    routes.call(write_feedback);
    routes.call(fetch_gradebook);
    routes.call(fetch_feedback);
}

fn write_feedback(state: &State, teacher: Teacher, call: WriteFeedback) -> Outcome<()> {
    if state.store.join_feedback(teacher.class, call.student, &call.feedback)? {
        state.signals.notify(Topic::News(call.student));
    }
    state.signals.notify(Topic::Overview(teacher.class));
    Ok(())
}

fn fetch_gradebook(
    state: &State,
    teacher: Teacher,
    call: FetchGradebook,
) -> Outcome<BTreeMap<StudentId, Feedback>> {
    Ok(state.store.feedback_since(teacher.class, call.since)?)
}

fn fetch_feedback(state: &State, student: Student, _: FetchFeedback) -> Outcome<Feedback> {
    Ok(state.store.feedback(student.id)?.for_student())
}
