//! Knocking, and letting in.

use crate::remote::api::RefusalKind;
use crate::remote::api::door::{
    Admission, AdmissionFeed, Admit, AdmitAs, Knock, SetDoor, Ticket, TurnAway,
};
use crate::server::routes::{Anybody, Outcome, Routes, Teacher};
use crate::server::secret;
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::server::store::{checked_name, name_is_taken};
use crate::tr;
use crate::workspace::locked;

pub(super) fn add(routes: &mut Routes) {
    routes.call(set_door);
    routes.call(knock);
    routes.call(admit);
    routes.call(admit_as);
    routes.call(turn_away);
    routes.feed(topic, admission);
}

fn set_door(state: &State, teacher: Teacher, call: SetDoor) -> Outcome<()> {
    let mut doors = locked(&state.doors);
    if call.is_open {
        doors.open(teacher.class);
    } else {
        doors.close(teacher.class);
        for visitor in doors.waiting(teacher.class) {
            doors.answer(visitor.number, Admission::TurnedAway);
            state.signals.notify(Topic::Admission(visitor.number));
        }
    }
    state.signals.notify(Topic::Overview(teacher.class));
    Ok(())
}

fn knock(state: &State, _: Anybody, call: Knock) -> Outcome<Ticket> {
    let (mut doors, secret) = (locked(&state.doors), secret::key());
    let class = state.store.class(doors.find(&call.door)?)?;
    doors.hide_gone(&call.name, |number| state.signals.is_watched(Topic::Admission(number)));
    let number = doors.knock(class.id, checked_name(&call.name)?, &secret)?;
    state.signals.notify(Topic::Overview(class.id));
    Ok(Ticket { class: class.name, number, secret })
}

fn admit(state: &State, teacher: Teacher, call: Admit) -> Outcome<()> {
    answer(state, teacher, call.visitor, |name| match call.student {
        Some(student) => {
            let card = state.store.add_card(teacher.class, student)?.card;
            Ok(Admission::Admitted { card, is_new: false })
        }
        None => add_student(state, teacher, name),
    })
}

fn admit_as(state: &State, teacher: Teacher, call: AdmitAs) -> Outcome<()> {
    answer(state, teacher, call.visitor, |_| add_student(state, teacher, &call.name))
}

fn add_student(state: &State, teacher: Teacher, name: &str) -> Outcome<Admission> {
    let mut cards = state.store.add_students(teacher.class, &[name.to_owned()])?;
    let card = cards.pop().ok_or_else(|| name_is_taken(name))?.card;
    Ok(Admission::Admitted { card, is_new: true })
}

fn turn_away(state: &State, teacher: Teacher, call: TurnAway) -> Outcome<()> {
    answer(state, teacher, call.visitor, |_| Ok(Admission::TurnedAway))
}

/// `decide` gets the name that the visitor has typed.
fn answer(
    state: &State,
    teacher: Teacher,
    number: u32,
    decide: impl FnOnce(&str) -> Outcome<Admission>,
) -> Outcome<()> {
    let mut doors = locked(&state.doors);
    let visitor = doors.waiting(teacher.class).into_iter().find(|it| it.number == number);
    let gone = || RefusalKind::NotFound.because(tr!("This student is not waiting any more."));
    doors.answer(number, decide(&visitor.ok_or_else(gone)?.name)?);
    state.signals.notify(Topic::Admission(number));
    state.signals.notify(Topic::Overview(teacher.class));
    Ok(())
}

/// No visitor has the number 0.
fn topic(state: &State, _: Anybody, feed: &AdmissionFeed) -> Outcome<Topic> {
    Ok(Topic::Admission(locked(&state.doors).ask(&feed.secret).map_or(0, |(number, _)| number)))
}

fn admission(state: &State, _: Anybody, feed: AdmissionFeed) -> Outcome<Admission> {
    Ok(locked(&state.doors).ask(&feed.secret).map_or(Admission::TurnedAway, |(_, answer)| answer))
}
