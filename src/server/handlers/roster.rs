//! The teacher's list of students, their cards, and the teacher's key.

use crate::classroom::class_list;
use crate::remote::api::RefusalKind;
use crate::remote::api::roster::{
    AddStudents, Card, EncodeQr, PrintCards, QrCode, RemoveStudent, RenameStudent, ReplaceCard,
    ReplaceKey,
};
use crate::server::cards;
use crate::server::routes::{Outcome, Routes, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::tr;
use crate::workspace::locked;

pub(super) fn add(routes: &mut Routes) {
    routes.call(add_students);
    routes.call(rename_student);
    routes.call(remove_student);
    routes.call(replace_card);
    routes.call(replace_key);
    routes.call(print_cards);
    routes.call(encode_qr);
}

fn add_students(state: &State, teacher: Teacher, call: AddStudents) -> Outcome<Vec<Card>> {
    let names = class_list::names(&call.list).map_err(|it| RefusalKind::Invalid.because(it))?;
    let cards = state.store.add_students(teacher.class, &names)?;
    state.signals.notify(Topic::Overview(teacher.class));
    Ok(cards)
}

fn rename_student(state: &State, teacher: Teacher, call: RenameStudent) -> Outcome<()> {
    state.store.rename_student(teacher.class, call.student, &call.name)?;
    // The gallery shows names.
    Ok(state.notify_class(teacher.class)?)
}

fn remove_student(state: &State, teacher: Teacher, call: RemoveStudent) -> Outcome<()> {
    state.store.remove_student(teacher.class, call.student)?;
    locked(&state.presences).remove(&call.student);
    state.matches.forget(call.student);
    state.signals.notify(Topic::Lobby(teacher.class));
    state.notify_student(teacher.class, call.student);
    // Their exhibits have gone.
    Ok(state.notify_class(teacher.class)?)
}

fn replace_card(state: &State, teacher: Teacher, call: ReplaceCard) -> Outcome<Card> {
    let card = state.store.replace_card(teacher.class, call.student)?;
    state.notify_student(teacher.class, call.student);
    Ok(card)
}

fn replace_key(state: &State, teacher: Teacher, _: ReplaceKey) -> Outcome<String> {
    let key = state.store.replace_key(teacher.class)?;
    state.signals.notify(Topic::Overview(teacher.class));
    Ok(key)
}

fn print_cards(state: &State, teacher: Teacher, call: PrintCards) -> Outcome<String> {
    Ok(cards::sheet_of_cards(&state.store.class(teacher.class)?.name, &call.url, &call.cards))
}

fn encode_qr(_: &State, _: Teacher, call: EncodeQr) -> Outcome<QrCode> {
    let too_long = || RefusalKind::TooLarge.because(tr!("The text is too long for a QR code."));
    cards::qr_code(&call.text).ok_or_else(too_long)
}
