//! Matches across the class, through the server's calls.

use std::time::Duration;

use lifelab::base::language;
use lifelab::classroom::{ClassSettings, Creation};
use lifelab::game::{Data, Drawing, Input, Screen, Widget};
use lifelab::mode::{Recording, Session};
use lifelab::remote::api::RefusalKind::{Forbidden, Invalid, NotFound, TooFrequent, TooLarge};
use lifelab::remote::api::Watch;
use lifelab::remote::api::class::{Pause, SetSettings};
use lifelab::remote::api::gallery::{ExhibitId, ListExhibits, RemoveExhibit, ShowExhibit};
use lifelab::remote::api::matches::{
    AcceptMatch, EndMatch, Ending, FetchRecording, LeaveMatch, Listing, LobbyFeed, MakeMoves,
    MatchFeed, MatchId, MatchNews, OfferMatch, Rematch, SeatFrame, Status,
};
use lifelab::remote::api::roster::RemoveStudent;
use lifelab::remote::{Client, RemoteError};
use lifelab::server::{Config, MatchLimits, Server};
use lifelab::workspace::Workspace;

use super::{School, refusal, value_of};
use crate::common::Desk;
use crate::games::tutorial::blocks;

const PAGE: &str = "docs/authors/two-players.md";

/// A clock that shows its rings, and a button for each seat that counts.
const CLOCK: &str = r#"
fn fields() { #{ presses: [0, 0] } }
fn on_start(game) { game.start_timer("tick", 10); }
fn on_action(game, action) { game.presses[game.seat - 1] += 1; }
fn draw(game, view) {
    view.text(game.turn);
    view.text(game.presses);
    view.button("Mine", `own ${game.seat}`);
    view.button("Off", "off", #{ enabled: false });
}"#;

pub fn hide_and_seek() -> OfferMatch {
    own_mode(&blocks(PAGE, "rhai")[0])
}

fn own_mode(script: &str) -> OfferMatch {
    let files = [("mode.json", &*blocks(PAGE, "json")[0]), ("game.rhai", script)];
    let files = files.map(|(path, text)| (path.to_owned(), text.to_owned())).into();
    OfferMatch { mode: "hide-and-seek".into(), files, ..OfferMatch::default() }
}

fn conquest(variant: &str) -> OfferMatch {
    OfferMatch { mode: "conquest".into(), variant: variant.into(), ..OfferMatch::default() }
}

fn class() -> (School, [Client; 3]) {
    let school = School::new(&["Ann", "Ben", "Cleo"]);
    let clients = [0, 1, 2].map(|place| school.student(place));
    (school, clients)
}

pub fn send(player: &Client, id: MatchId, moves: &[Input]) -> Result<(), RemoteError> {
    player.wait(&MakeMoves { id, screen: Screen::default(), moves: moves.to_vec() })
}

/// Both players have opened it.
fn begin(first: &Client, second: &Client, offer: &OfferMatch) -> MatchId {
    let id = first.wait(offer).unwrap();
    second.wait(&AcceptMatch { id }).unwrap();
    [first, second].iter().for_each(|player| send(player, id, &[]).unwrap());
    id
}

/// Follows a match's feed until `is_there` holds.
#[track_caller]
fn news_when(
    client: &Client,
    id: MatchId,
    mut is_there: impl FnMut(&MatchNews) -> bool,
) -> MatchNews {
    let mut seen = None;
    loop {
        let update = client.wait(&Watch { seen, feed: MatchFeed { id, has_look: true } }).unwrap();
        if is_there(&update.value) {
            return update.value;
        }
        assert_ne!(seen.replace(update.version), Some(update.version), "{:?}", update.value);
    }
}

#[track_caller]
fn frame_when(client: &Client, id: MatchId, is_there: impl Fn(&SeatFrame) -> bool) -> SeatFrame {
    let frame = |news: &MatchNews| news.frame.as_ref().map(|packed| packed.unpack().unwrap());
    frame(&news_when(client, id, |news| frame(news).is_some_and(|it| is_there(&it)))).unwrap()
}

#[track_caller]
fn ending(client: &Client, id: MatchId) -> Ending {
    let is_over = |news: &MatchNews| matches!(news.listing.status, Status::Over(_));
    let Status::Over(ending) = news_when(client, id, is_over).listing.status else { panic!() };
    ending
}

fn texts(frame: &SeatFrame) -> Vec<&str> {
    let texts = frame.view.widgets.iter().filter_map(|widget| match widget {
        Widget::Text(text) | Widget::Heading(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn lobby(client: &Client) -> Vec<Listing> {
    value_of(client, LobbyFeed {}).matches
}

fn recording(client: &Client, id: MatchId) -> String {
    news_when(client, id, |news| news.listing.has_recording);
    client.wait(&FetchRecording { id }).unwrap()
}

#[test]
fn the_mode_of_the_docs_is_played_by_two_and_keeps_its_secrets() {
    let (school, [ann, ben, cleo]) = class();
    let id = begin(&ann, &ben, &hide_and_seek());
    send(&ann, id, &[Input::Click(3, 2)]).unwrap();
    send(&ben, id, &[Input::Click(1, 1)]).unwrap();
    for (client, treasures) in [
        (&ann, vec![(3.0, 2.0)]),
        (&ben, vec![(1.0, 1.0)]),
        (&cleo, vec![]),
        (&school.teacher(), vec![]),
    ] {
        let frame = frame_when(client, id, |frame| texts(frame) == ["Red digs"]);
        let places = frame.view.drawings.iter().map(|drawing| match drawing {
            Drawing::Thing { x, y, .. } => (*x, *y),
            other => panic!("{other:?}"),
        });
        assert_eq!(places.collect::<Vec<_>>(), treasures);
        assert_eq!(refusal(client.wait(&FetchRecording { id })), Forbidden);
    }
    send(&ben, id, &[Input::Click(3, 2)]).unwrap();
    frame_when(&ben, id, |frame| frame.game.message == "It is not your turn.");
    send(&ann, id, &[Input::Click(0, 0)]).unwrap();
    assert_eq!(frame_when(&ann, id, |frame| texts(frame) == ["Blue digs"]).game.message, "");
    send(&ben, id, &[Input::Click(3, 2)]).unwrap();
    assert_eq!(ending(&ann, id), Ending::Finished { winner: Some(2) });
    frame_when(&cleo, id, |frame| texts(frame) == ["Blue has found the treasure"]);

    assert_eq!(refusal(cleo.wait(&FetchRecording { id })), Forbidden);
    assert_eq!(recording(&ann, id), recording(&school.teacher(), id));
    let desk = Desk::new();
    let file = desk.write("match.json", recording(&ben, id));
    assert_eq!(
        desk.run(&["replay", file.to_str().unwrap(), "--json"]).exits(0).json()["winner"],
        2
    );

    for (path, text) in hide_and_seek().files {
        desk.write(&format!("work/modes/hide/{path}"), text);
    }
    desk.write("work/modes/hide/checks/secret.rhai", &blocks(PAGE, "rhai")[1]);
    desk.run(&["check", "--mode", "hide"]).exits(0).says("1 of 1");
}

#[test]
fn a_secret_move_changes_no_byte_of_what_the_others_get() {
    let (_school, [ann, ben, cleo]) = class();
    let script = r#"
        fn fields() { #{ secret: 0 } }
        fn on_click(game, x, y) {
            if game.seat == 2 { game.seat = 0; return game.burst(0, 0, "blue"); }
            game.secret = game.random(1, 1000);
            game.energy = x; game.turn = y; game.phase = "hid"; game.tool = "spade";
            game.set_cell(x, y, "alive"); game.burst(x, y, "red"); game.say(x); print(x);
        }
        fn draw(game, view) {
            let picture = game.copy();
            if game.seat != 1 { picture.clear(); }
            view.board(picture);
            view.tool("Spade", "spade");
        }"#;
    let id = begin(&ann, &ben, &own_mode(script));
    let before = [&ben, &cleo].map(|client| frame_when(client, id, |_| true));
    send(&ann, id, &[Input::Click(3, 2)]).unwrap();
    let own = frame_when(&ann, id, |frame| frame.effect_count == 1);
    assert_eq!((own.game.board.grid.population(), &*own.game.tool), (1, "spade"));
    // An effect for all proves that the others' frames are newer than the secret.
    send(&ben, id, &[Input::Click(0, 0)]).unwrap();
    for (client, before) in [&ben, &cleo].into_iter().zip(before) {
        let after = frame_when(client, id, |frame| frame.effect_count > 0);
        assert_eq!((after.effect_count, after.effects[0].x, after.game.seed), (1, 0, 0));
        assert_eq!((after.game, after.view), (before.game, before.view));
    }
}

#[test]
fn a_player_can_do_only_what_their_own_view_offers() {
    let (school, [ann, ben, cleo]) = class();
    let id = begin(&ann, &ben, &own_mode(CLOCK));
    let action = |name: &str| Input::Action(name.into());
    for input in [
        Input::Wait(1000),
        Input::Code(Data::Null),
        Input::Bot { answer: Data::Null, error: String::new() },
        Input::Match(String::new()),
        action("own 2").by_seat(2),
        Input::Click(5, 0),
        Input::Key("k".repeat(21)),
    ] {
        assert_eq!(refusal(send(&ann, id, &[input])), Invalid);
    }
    assert_eq!(refusal(send(&cleo, id, &[action("own 1")])), Forbidden);
    assert_eq!(refusal(send(&school.teacher(), id, &[action("own 1")])), Forbidden);
    assert_eq!(refusal(cleo.wait(&LeaveMatch { id })), Forbidden);
    assert_eq!(refusal(cleo.wait(&AcceptMatch { id })), Forbidden);
    assert_eq!(refusal(ann.wait(&EndMatch { id })), Forbidden);
    let moves = vec![action("own 2"), action("off"), Input::Tool("saw".into()), action("own 1")];
    ann.wait(&MakeMoves { id, screen: Screen { seat: 2, ..Screen::default() }, moves }).unwrap();
    frame_when(&ann, id, |frame| texts(frame)[1] != "[0, 0]");
    let flood = vec![Input::Key("k".into()); MakeMoves::MAX_MOVES];
    assert_eq!(refusal((0..100).try_for_each(|_| send(&ben, id, &flood))), TooFrequent);
    ben.wait(&LeaveMatch { id }).unwrap();
    assert_eq!(ending(&ann, id), Ending::Resigned(2));
    let saved = Recording::read(recording(&ann, id).as_bytes()).unwrap().ending.unwrap();
    assert_eq!(saved.fields_as_data()["presses"], serde_json::json!([1, 0]));
    assert_eq!(saved.at_seat(1).tool, "");
}

#[test]
fn another_class_neither_sees_nor_touches_a_match() {
    let (school, [ann, ben, _]) = class();
    let id = begin(&ann, &ben, &hide_and_seek());
    let (_, key, cards) = school.server.store().add_class("8a", &["Dan".into()]).unwrap();
    let (teacher, dan) = (school.client(&key), school.client(&cards[0].card));
    for client in [&teacher, &dan] {
        assert_eq!(lobby(client), []);
        let feed = MatchFeed { id, has_look: false };
        assert_eq!(refusal(client.wait(&Watch { seen: None, feed })), NotFound);
        assert_eq!(refusal(client.wait(&FetchRecording { id })), NotFound);
    }
    assert_eq!(refusal(teacher.wait(&EndMatch { id })), NotFound);
    assert_eq!(refusal(dan.wait(&AcceptMatch { id })), NotFound);
    assert_eq!(refusal(dan.wait(&Rematch { id })), NotFound);
    assert_eq!(refusal(dan.wait(&LeaveMatch { id })), NotFound);
    assert_eq!(refusal(send(&dan, id, &[])), NotFound);
    let invitation = OfferMatch { invited: Some(school.ids[0]), ..hide_and_seek() };
    assert_eq!(refusal(dan.wait(&invitation)), NotFound);
}

#[test]
fn offers_are_made_turned_down_replaced_and_repeated() {
    let (school, [ann, ben, cleo]) = class();
    let invitation = OfferMatch { invited: Some(school.ids[1]), ..hide_and_seek() };
    let id = ann.wait(&invitation).unwrap();
    assert_eq!((lobby(&ben)[0].own_seat, lobby(&cleo).len()), (Some(2), 0));
    assert_eq!(refusal(cleo.wait(&AcceptMatch { id })), Forbidden);
    ben.wait(&LeaveMatch { id }).unwrap();
    assert_eq!(lobby(&ann), []);

    ann.wait(&invitation).unwrap();
    ben.wait(&hide_and_seek()).unwrap();
    let id = begin(&ann, &ben, &hide_and_seek());
    assert_eq!(
        lobby(&cleo).iter().map(|it| it.id).collect::<Vec<_>>(),
        [id],
        "their other offers go"
    );
    assert_eq!(refusal(ann.wait(&hide_and_seek())), Forbidden);
    assert_eq!(refusal(ann.wait(&Rematch { id })), Forbidden);
    school.teacher().wait(&EndMatch { id }).unwrap();
    assert_eq!(ending(&ann, id), Ending::ByTeacher);

    assert_eq!(refusal(cleo.wait(&Rematch { id })), Forbidden);
    let again = ann.wait(&Rematch { id }).unwrap();
    news_when(&ben, id, |news| news.listing.is_rematch_offered);
    assert_eq!(ben.wait(&Rematch { id }), Ok(again));
    let listing = &lobby(&ben)[0];
    assert_eq!((listing.id, listing.status, listing.own_seat), (again, Status::Running, Some(1)));
}

#[test]
fn an_unfit_offer_is_refused_with_its_cause() {
    let (school, [ann, ben, _]) = class();
    let with = |path: &str, text: String| {
        let mut offer = hide_and_seek();
        offer.files.insert(path.into(), text);
        offer
    };
    for (offer, kind, cause) in [
        (with("big.rhai", "/".repeat(300_000)), TooLarge, "300 kB"),
        (with("mode.json", r#"{ "version": 1 }"#.into()), Invalid, "no `seats`"),
        (with("mode.json", "{".into()), Invalid, "mode.json"),
        (OfferMatch { mode: "../up".into(), ..hide_and_seek() }, Invalid, "cannot contain /"),
        (conquest("By post"), Invalid, "no such variant"),
        (OfferMatch { invited: Some(school.ids[0]), ..hide_and_seek() }, Invalid, "yourself"),
    ] {
        let error = ann.wait(&offer).unwrap_err();
        assert!(error.kind() == Some(kind) && error.to_string().contains(cause), "{error}");
    }
    school.server.limit_matches(MatchLimits { matches: 1, ..MatchLimits::default() });
    ann.wait(&hide_and_seek()).unwrap();
    assert!(ben.wait(&hide_and_seek()).unwrap_err().to_string().contains("1 match"));
    school.server.limit_matches(MatchLimits { offer: Duration::ZERO, ..MatchLimits::default() });
    assert_eq!(lobby(&ben), []);
}

#[test]
fn a_shipped_mode_runs_as_shipped_until_the_games_are_put_away() {
    let (school, [ann, ben, cleo]) = class();
    let id =
        begin(&ann, &ben, &OfferMatch { files: hide_and_seek().files, ..conquest("In turns") });
    let frame = frame_when(&ben, id, |_| true);
    assert_eq!(texts(&frame)[0], "Turn 1 of 30");
    let listing = language::speaking("de", || lobby(&cleo).remove(0));
    assert_eq!((&*listing.title, &*listing.seats[0].label), ("Conquest: In Zügen", "Blau"));

    let settings = ClassSettings { hide_games: true, ..ClassSettings::default() };
    school.teacher().wait(&SetSettings { settings }).unwrap();
    assert_eq!(ending(&ann, id), Ending::ByTeacher);
    assert_eq!(refusal(ann.wait(&conquest("In turns"))), Forbidden);
    assert_eq!(refusal(ann.wait(&Rematch { id })), Forbidden);
    ann.wait(&hide_and_seek()).unwrap();
}

#[test]
fn a_broken_or_runaway_script_ends_only_its_own_match() {
    let (school, [ann, ben, cleo]) = class();
    for script in [
        "fn on_click(game, x, y) {",
        "fn on_click(game, x, y) { game.secret_word; }",
        "fn draw(game, view) { if game.seat == 2 { loop {} } }",
    ] {
        let id = begin(&ann, &ben, &own_mode(script));
        send(&ann, id, &[Input::Click(0, 0)]).unwrap();
        assert_eq!(ending(&cleo, id), Ending::ScriptError);
        let problem = |client: &Client| news_when(client, id, |_| true).problem;
        assert_eq!(problem(&ann).unwrap().file, "modes/hide-and-seek/game.rhai");
        assert_eq!((problem(&school.teacher()), problem(&cleo)), (problem(&ann), None));
        let message = language::speaking("de", || problem(&ben)).unwrap().message;
        assert_ne!(message, problem(&ann).unwrap().message);
    }
    let shy = r#"fn draw(game, view) { if game.seat == 0 { throw "secret"; } }"#;
    let id = begin(&ann, &ben, &own_mode(shy));
    let news = news_when(&cleo, id, |news| news.cannot_be_watched);
    assert_eq!((news.listing.status, news.problem), (Status::Running, None));
}

#[test]
fn a_match_ends_at_each_limit() {
    let (school, [ann, ben, _]) = class();
    let (usual, short) = (MatchLimits::default(), Duration::from_millis(1));
    for (limits, expected) in [
        (MatchLimits { idle: short, ..usual }, Ending::Idle),
        (MatchLimits { length: short, ..usual }, Ending::TooLong),
        (MatchLimits { processor_time: short, ..usual }, Ending::TooCostly),
        (MatchLimits { bytes: 10, ..usual }, Ending::TooCostly),
    ] {
        school.server.limit_matches(limits);
        assert_eq!(ending(&ann, begin(&ann, &ben, &own_mode(CLOCK))), expected);
    }
}

#[test]
fn time_stands_still_until_both_have_come_and_while_the_class_is_paused() {
    let (school, [ann, ben, _]) = class();
    let rings = |frame: &SeatFrame| texts(frame)[0].parse::<u64>().unwrap();
    let press = [Input::Action("own 1".into())];
    let id = ann.wait(&own_mode(CLOCK)).unwrap();
    ben.wait(&AcceptMatch { id }).unwrap();
    // Each frame that follows another is several rings later.
    for presses in ["[1, 0]", "[2, 0]"] {
        send(&ann, id, &press).unwrap();
        assert_eq!(rings(&frame_when(&ann, id, |frame| texts(frame)[1] == presses)), 0);
    }
    let connected =
        news_when(&ann, id, |_| true).listing.seats.into_iter().map(|it| it.is_connected);
    assert_eq!(connected.collect::<Vec<_>>(), [true, false]);

    school.teacher().wait(&Pause { is_paused: true }).unwrap();
    send(&ben, id, &[]).unwrap();
    send(&ann, id, &press).unwrap();
    news_when(&ann, id, |news| news.is_paused && news.listing.seats[1].is_connected);
    // The spectator's first frame is drawn only now.
    assert_eq!(texts(&frame_when(&school.teacher(), id, |_| true)), ["0", "[2, 0]"]);
    school.teacher().wait(&Pause { is_paused: false }).unwrap();
    assert_eq!(texts(&frame_when(&ann, id, |frame| rings(frame) > 0))[1], "[2, 0]");

    ann.wait(&LeaveMatch { id }).unwrap();
    let saved = Recording::read(recording(&ann, id).as_bytes()).unwrap();
    let mut again = Session::watch(saved.clone(), &Workspace::in_memory()).unwrap();
    again.watch_to_end();
    assert_eq!(again.game().turns, saved.ending.unwrap().turns);
}

#[test]
fn a_removed_student_leaves_no_name_and_no_mode_behind() {
    let (school, [ann, ben, cleo]) = class();
    let anns = begin(&ann, &cleo, &hide_and_seek());
    ann.wait(&LeaveMatch { id: anns }).unwrap();
    let id = begin(&ben, &ann, &hide_and_seek());
    school.teacher().wait(&RemoveStudent { student: school.ids[0] }).unwrap();
    assert_eq!(ending(&ben, id), Ending::Removed(2));
    assert_eq!(refusal(cleo.wait(&FetchRecording { id: anns })), NotFound);
    assert!(!format!("{:?}", value_of(&school.teacher(), LobbyFeed {})).contains("Ann"));
}

pub fn show_in_gallery(maker: &Client, offer: &OfferMatch) -> ExhibitId {
    let path = format!("modes/{}", offer.mode);
    let files = offer.files.iter().map(|(file, text)| (format!("{path}/{file}"), text.clone()));
    let creation = Creation { files: files.collect(), path, title: "Treasure".into() };
    maker.wait(&ShowExhibit { creation, is_named: false }).unwrap();
    maker.wait(&ListExhibits {}).unwrap()[0].id
}

#[test]
fn a_mode_of_the_gallery_is_played_until_it_or_its_maker_goes() {
    let (school, [ann, ben, cleo]) = class();
    let offer_of = |id| OfferMatch { exhibit: Some(id), ..OfferMatch::default() };
    let exhibit = show_in_gallery(&cleo, &hide_and_seek());
    let (_, _, cards) = school.server.store().add_class("8a", &["Dan".into()]).unwrap();
    assert_eq!(refusal(school.client(&cards[0].card).wait(&offer_of(exhibit))), NotFound);
    let id = begin(&ann, &ben, &offer_of(exhibit));
    frame_when(&ben, id, |frame| texts(frame) == ["Click a cell to hide your treasure"]);
    assert!(!lobby(&ben)[0].is_shipped);
    school.teacher().wait(&RemoveExhibit { id: exhibit }).unwrap();
    assert_eq!(lobby(&ben), []);

    let mut answers = hide_and_seek();
    let manifest = answers.files.get_mut("mode.json").unwrap();
    *manifest = manifest.replacen('{', r#"{ "solutions": true,"#, 1);
    let exhibit = show_in_gallery(&cleo, &answers);
    begin(&ann, &ben, &offer_of(exhibit));
    let settings = ClassSettings { hide_solutions: true, ..ClassSettings::default() };
    school.teacher().wait(&SetSettings { settings }).unwrap();
    assert!(cleo.wait(&offer_of(exhibit)).unwrap_err().to_string().contains("hidden"));
    school.teacher().wait(&RemoveStudent { student: school.ids[2] }).unwrap();
    assert_eq!(lobby(&ben), []);
}

#[test]
fn a_restart_forgets_the_matches_and_says_so() {
    let (school, [ann, ben, _]) = class();
    let id = begin(&ann, &ben, &own_mode(CLOCK));
    let School { server, data, cards, .. } = school;
    drop(server);
    let server = Server::start(Config::new(data.path().into())).unwrap();
    let ann = Client::new(&server.local_url(), &cards[0], std::sync::Arc::new(|| {}));
    assert!(send(&ann, id, &[]).unwrap_err().to_string().contains("restarted"));
    assert_ne!(ann.wait(&hide_and_seek()).unwrap(), id);
}
