//! Puts modes and bots up for the class, hands them out, and takes them down.

use crate::remote::api::gallery::{
    Exhibit, FetchExhibit, FetchedExhibit, ListExhibits, RemoveExhibit, ShowExhibit,
};
use crate::server::routes::{Outcome, Routes};
use crate::server::state::State;
use crate::server::store::Member;

pub(super) fn add(routes: &mut Routes) {
    routes.call(show_exhibit);
    routes.call(remove_exhibit);
    routes.call(list_exhibits);
    routes.call(fetch_exhibit);
}

fn show_exhibit(state: &State, member: Member, call: ShowExhibit) -> Outcome<()> {
    state.store.show_exhibit(member, call.creation, call.is_named)?;
    Ok(state.notify_class(member.class)?)
}

fn remove_exhibit(state: &State, member: Member, call: RemoveExhibit) -> Outcome<()> {
    state.store.remove_exhibit(member, call.id)?;
    state.matches.forget_exhibit(call.id);
    Ok(state.notify_class(member.class)?)
}

fn list_exhibits(state: &State, member: Member, _: ListExhibits) -> Outcome<Vec<Exhibit>> {
    Ok(state.store.exhibits(member)?)
}

fn fetch_exhibit(state: &State, member: Member, call: FetchExhibit) -> Outcome<FetchedExhibit> {
    Ok(state.store.exhibit(member.class, call.id)?)
}
