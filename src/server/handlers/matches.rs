//! The lobby, and what players, spectators and the teacher can do with a match.

use std::sync::Arc;
use std::time::Instant;

use crate::base::language::Catalog;
use crate::classroom::ScriptAccess;
use crate::game::NO_SEAT;
use crate::mode::{self, Mode};
use crate::remote::api::gallery::{ExhibitId, FetchedExhibit};
use crate::remote::api::matches::{
    AcceptMatch, EndMatch, FetchRecording, LeaveMatch, Lobby, LobbyFeed, MakeMoves, MatchFeed,
    MatchId, MatchNews, ModeLook, OfferMatch, Rematch, Status,
};
use crate::remote::api::{Refusal, RefusalKind};
use crate::server::matches::{Room, Rules, is_not_over};
use crate::server::routes::{Outcome, Routes, Student, Teacher};
use crate::server::signals::Topic;
use crate::server::state::State;
use crate::server::store::{ClassId, Member};
use crate::tr;
use crate::workspace::{Workspace, locked, name};

pub(super) fn add(routes: &mut Routes) {
    routes.call(offer);
    routes.call(accept);
    routes.call(leave);
    routes.call(rematch);
    routes.call(end);
    routes.call(make_moves);
    routes.call(fetch_recording);
    routes.feed(|_, member: Member, _| Ok(Topic::Lobby(member.class)), lobby);
    routes.feed(seat_topic, news);
}

/// Ends the matches of the games that the class's settings have put away.
pub(super) fn put_games_away(state: &State, class: ClassId) -> Outcome<()> {
    let Some(settings) = state.store.settings(class)? else { return Ok(()) };
    for room in state.matches.of_class(class) {
        if settings.hides_mode(&room.rules.mode.name, &room.rules.mode.manifest) {
            state.matches.stop(&room);
        }
    }
    Ok(())
}

fn refuse_hidden(state: &State, class: ClassId, mode: &Mode) -> Outcome<()> {
    if state.store.settings(class)?.is_some_and(|it| it.hides_mode(&mode.name, &mode.manifest)) {
        let reason = tr!("Your teacher has put the games away for now.");
        return Err(RefusalKind::Forbidden.because(reason));
    }
    Ok(())
}

fn offer(state: &State, student: Student, call: OfferMatch) -> Outcome<MatchId> {
    let invited = call.invited;
    if invited == Some(student.id) {
        return Err(invalid(tr!("You cannot invite yourself.")));
    }
    invited.map(|id| state.store.student(student.class, id)).transpose()?;
    let mut rules = match call.exhibit {
        Some(id) => rules_of_exhibit(state, student.class, id, call.variant)?,
        None => rules_of_files(student, call)?,
    };
    let Mode { name, manifest, .. } = &mut rules.mode;
    // The players' devices keep the recording in a folder of that name.
    if name::file_name(name, "").map_err(invalid)? != *name {
        return Err(invalid(tr!(
            "The name of the mode's folder has spaces or signs that it cannot have."
        )));
    } else if manifest.seats.is_empty() {
        return Err(invalid(tr!(
            "This mode has no `seats` in its mode.json, so it cannot be played across the class."
        )));
    } else if !manifest.match_variants().contains(&rules.variant) {
        return Err(invalid(tr!("This mode has no such variant.")));
    }
    // Every lobby shows it.
    manifest.title = name::title(&manifest.title).unwrap_or_else(|_| name.clone());
    refuse_hidden(state, student.class, &rules.mode)?;
    state.matches.offer(student.class, student.id, rules, invited)
}

/// It reads the mode's files, and runs none of them.
fn rules_of_files(student: Student, call: OfferMatch) -> Outcome<Rules> {
    let OfferMatch { mode: name, files, variant, .. } = call;
    let bytes: usize = files.iter().map(|(path, text)| path.len() + text.len()).sum();
    let is_shipped = mode::names(&Workspace::in_memory()).contains(&name);
    let (mode, texts, author) = if is_shipped {
        (Mode::shipped(&name), mode::translations(&Workspace::in_memory(), &name), None)
    } else if bytes > OfferMatch::MAX_MODE_BYTES || files.len() > mode::MAX_FILES {
        return Err(RefusalKind::TooLarge.because(tr!(
            "A mode for a match can have at most {size} kB, in {count} files.",
            size = OfferMatch::MAX_MODE_BYTES / 1000,
            count = mode::MAX_FILES
        )));
    } else {
        // Loading the mode reports a damaged catalog.
        let texts = Catalog::from_files(files.iter().map(|(path, text)| (&**path, &**text)));
        let folder = format!("modes/{}", name::file_name(&name, "").map_err(invalid)?);
        (Mode::from_files(&name, &folder, &files), texts.unwrap_or_default(), Some(student.id))
    };
    Ok(Rules { mode: mode.map_err(invalid)?, texts, variant, author, exhibit: None })
}

fn rules_of_exhibit(
    state: &State,
    class: ClassId,
    id: ExhibitId,
    variant: String,
) -> Outcome<Rules> {
    let FetchedExhibit { creation, access } = state.store.exhibit(class, id)?;
    // The recording would hand them out.
    if access == ScriptAccess::Hidden {
        let reason = tr!("The scripts of this mode are hidden, so it cannot be played as a match.");
        return Err(RefusalKind::Forbidden.because(reason));
    }
    let (mode, texts) = (state.store.exhibit_mode(class, id)?, creation.translations());
    Ok(Rules { mode, texts, variant, author: state.store.exhibitor(id)?, exhibit: Some(id) })
}

fn invalid(reason: impl ToString) -> Refusal {
    RefusalKind::Invalid.because(reason)
}

fn accept(state: &State, student: Student, call: AcceptMatch) -> Outcome<()> {
    refuse_hidden(state, student.class, &state.matches.find(student.class, call.id)?.rules.mode)?;
    state.matches.accept(student.class, student.id, call.id)
}

fn leave(state: &State, student: Student, call: LeaveMatch) -> Outcome<()> {
    state.matches.leave(student.class, student.id, call.id)
}

fn rematch(state: &State, student: Student, call: Rematch) -> Outcome<MatchId> {
    let room = state.matches.find(student.class, call.id)?;
    refuse_hidden(state, student.class, &room.rules.mode)?;
    state.matches.rematch(&room, student.id)
}

fn end(state: &State, teacher: Teacher, call: EndMatch) -> Outcome<()> {
    let room = state.matches.find(teacher.class, call.id)?;
    state.matches.stop(&room);
    Ok(())
}

fn make_moves(state: &State, student: Student, call: MakeMoves) -> Outcome<()> {
    let room = state.matches.find(student.class, call.id)?;
    state.matches.make_moves(&room, student.id, call)
}

fn fetch_recording(state: &State, member: Member, call: FetchRecording) -> Outcome<String> {
    let room = state.matches.find(member.class, call.id)?;
    if !room.confides_in(member) {
        let reason = tr!("Only its players and the teacher get the recording of a match.");
        return Err(RefusalKind::Forbidden.because(reason));
    }
    let state = room.state();
    let none = || RefusalKind::NotFound.because(tr!("This match has no recording."));
    match state.status {
        Status::Over(_) => state.recording.as_deref().map(str::to_owned).ok_or_else(none),
        _ => Err(is_not_over()),
    }
}

/// An offer that has no seat for a student is none of their business.
fn is_visible(room: &Room, member: Member) -> bool {
    let state = room.state();
    state.status != Status::Offered
        || member.student.is_none()
        || state.seat_for(member.student).is_some()
}

fn lobby(state: &State, member: Member, _: LobbyFeed) -> Outcome<Lobby> {
    let rooms = state.matches.of_class(member.class);
    let visible = rooms.iter().filter(|room| is_visible(room, member));
    let others = state.store.students(member.class)?.into_iter();
    let others = others.filter(|row| Some(row.id) != member.student);
    Ok(Lobby {
        matches: visible.map(|room| room.listing(&state.store, member)).collect(),
        classmates: others.map(|row| (row.id, row.name)).collect(),
    })
}

fn begun_match(state: &State, member: Member, id: MatchId) -> Outcome<Arc<Room>> {
    let room = state.matches.find(member.class, id)?;
    if room.status() == Status::Offered {
        return Err(RefusalKind::NotFound.because(tr!("This match has not begun yet.")));
    }
    Ok(room)
}

fn seat_topic(state: &State, member: Member, feed: &MatchFeed) -> Outcome<Topic> {
    let room = begun_match(state, member, feed.id)?;
    let seat = room.seat_of(member.student);
    if seat == NO_SEAT {
        room.state().watched = Some(Instant::now());
        room.ring();
    }
    Ok(Topic::Seat(room.id, seat))
}

fn news(state: &State, member: Member, feed: MatchFeed) -> Outcome<MatchNews> {
    let room = begun_match(state, member, feed.id)?;
    let Rules { mode, texts, .. } = &*room.rules;
    let look = || ModeLook { manifest: mode.manifest.clone(), texts: texts.clone() };
    // The listing comes first, so that the news of an end has the last frame.
    let (listing, seat) = (room.listing(&state.store, member), room.seat_of(member.student));
    let is_paused = locked(&state.paused).contains(&member.class);
    let is_over = matches!(listing.status, Status::Over(_));
    let problem = room.problem().filter(|_| is_over && room.confides_in(member));
    let frame = room.state().frames.get(&seat).cloned();
    Ok(MatchNews {
        listing,
        is_paused,
        look: (!feed.has_look).then(look),
        cannot_be_watched: frame == Some(None),
        frame: frame.flatten(),
        problem,
    })
}
