//! Matches without a server: what each seat has, sees and leaves in a recording.

use lifelab::game::{Game, Input, Memory, NO_SEAT, Screen, View};
use lifelab::mode::{Mode, Recording, Session};
use lifelab::workspace::Workspace;

use super::{act, field, mode_of, play};
use crate::common::{Desk, repository};

fn for_two(script: &str) -> Session {
    let mut mode = mode_of(&[("main.rhai", script)]);
    mode.manifest.seats = vec!["Left".into(), "Right".into()];
    Session::start(mode, 1, Memory::new()).unwrap()
}

fn match_of(mode: &str, variant: &str) -> Session {
    let mut session = Session::start(Mode::shipped(mode).unwrap(), 1, Memory::new()).unwrap();
    session.send(Input::Match(variant.into()));
    session
}

/// All that a server would send to the seat.
#[track_caller]
fn shown(session: &mut Session, seat: usize) -> (Game, View) {
    let view = session.view(Screen { seat, ..Screen::default() });
    assert_eq!(session.problem(), None);
    session.game().shown_to(seat, &view, |_| 0)
}

/// Plays moves that the seat's view offers.
#[track_caller]
fn moves(session: &mut Session, seat: usize, inputs: impl IntoIterator<Item = Input>) {
    for input in inputs {
        assert!(shown(session, seat).1.offers(&input), "{input:?}");
        session.send(input.by_seat(seat));
    }
}

fn clicks(cells: &[(i64, i64)]) -> Vec<Input> {
    cells.iter().map(|(x, y)| Input::Click(*x, *y)).collect()
}

fn press(action: &str) -> [Input; 1] {
    [Input::Action(action.into())]
}

#[test]
fn each_seat_has_its_own_tool_and_hears_its_own_messages() {
    let mut session = for_two(
        r#"fn on_start(game) { game.tool = "pen"; }
        fn on_click(game, x, y) {
            game.say(`${game.seat} has ${game.tool}`);
            if x == 1 { game.next_turn(); }
            if x == 2 { game.reset(); game.seat = 2; game.tool = "saw"; }
        }
        fn on_turn(game) { game.say(`turn, seat ${game.seat}`); }
        fn draw(game, view) { view.tool("Pen", "pen"); view.tool("Axe", "axe"); }"#,
    );
    let messages = |session: &mut Session| [0, 1, 2].map(|seat| shown(session, seat).0.message);
    moves(&mut session, 2, [Input::Tool("axe".into()), Input::Click(0, 0)]);
    assert_eq!(messages(&mut session), ["", "", "2 has axe"]);
    moves(&mut session, 1, [Input::Click(0, 0)]);
    assert_eq!(messages(&mut session), ["", "1 has pen", "2 has axe"]);
    moves(&mut session, 1, [Input::Click(1, 0)]);
    assert_eq!(messages(&mut session), ["turn, seat 0"; 3]);
    moves(&mut session, 1, [Input::Click(2, 0)]);
    assert_eq!([1, 2].map(|seat| shown(&mut session, seat).0.tool), ["", "saw"]);
    assert_eq!(shown(&mut session, NO_SEAT).1.widgets, [], "a spectator has no tools");
}

#[test]
fn a_seat_that_does_not_exist_is_an_error() {
    let script =
        "fn on_action(game, action) { game.seat = if action == `far` { 3 } else { action }; }";
    for (mut session, action, message) in [
        (for_two(script), "far", "There is no seat 3: they go from 1 to 2."),
        (play(script), "far", "There is no seat 3, since this game is no match."),
        (for_two(script), "word", "`game.seat` must be a whole number"),
    ] {
        act(&mut session, action);
        assert!(session.problem().unwrap().message.starts_with(message), "{:?}", session.problem());
    }
}

#[test]
fn a_scripts_own_field_called_seat_keeps_working() {
    let mut session = play(
        "fn fields() { #{ seat: [`window`] } }
        fn on_action(game, action) { game.seat.push(action); game.seat += [1]; }",
    );
    act(&mut session, "aisle");
    assert_eq!(field(&session, "seat"), serde_json::json!(["window", "aisle", 1]));
}

#[test]
fn a_manifest_with_unfit_seats_is_refused() {
    let long = format!(r#""seats": ["a", "{}"]"#, "b".repeat(41));
    for (keys, message) in [(r#""seats": ["a"]"#, "from 2 to 8"), (&long, "from 1 to 40 letters")] {
        let files = [("mode.json".to_owned(), format!(r#"{{ "version": 1, {keys} }}"#))];
        let problem = Mode::from_files("x", "x", &files.into()).unwrap_err();
        assert!(problem.message.contains(message), "{problem}");
    }
}

#[test]
fn a_plan_in_conquest_changes_nothing_that_the_others_get() {
    for variant in ["In turns", "In real time"] {
        for (seat, other, x) in [(1, 2, 10), (2, 1, 40)] {
            let mut session = match_of("conquest", variant);
            let frames =
                |session: &mut Session| [seat, other, NO_SEAT].map(|it| shown(session, it));
            let before = frames(&mut session);
            // The last two are refused, with a message.
            moves(&mut session, seat, clicks(&[(x, 5), (x + 1, 5), (x, 6), (x, 9), (59 - x, 5)]));
            let after = frames(&mut session);
            assert_ne!(before[0], after[0]);
            assert_eq!(before[1..], after[1..], "{variant}, seat {seat}");
        }
    }
}

#[test]
fn in_real_time_each_seat_drops_only_its_own_plan() {
    let mut session = match_of("conquest", "In real time");
    moves(&mut session, 1, clicks(&[(10, 5), (11, 5), (10, 6)]));
    moves(&mut session, 2, clicks(&[(10, 5), (40, 5)]));
    assert!(!shown(&mut session, 2).1.offers(&press("drop a")[0]));
    moves(&mut session, 1, press("drop a"));
    session.pass_time(100);
    assert_eq!(session.game().board.grid.population(), 4);
}

#[test]
fn a_match_of_conquest_is_won_and_replays() {
    let mut session = match_of("conquest", "In turns");
    for cells in [[(28, 12), (29, 12), (28, 13)], [(26, 13), (29, 11), (27, 15)]] {
        moves(&mut session, 2, press("done"));
        moves(&mut session, 1, clicks(&cells));
        moves(&mut session, 1, press("done"));
        assert_eq!(shown(&mut session, 1).1.buttons().count(), 0, "nobody can skip the film");
        session.pass_time(10_000);
        session.forget_moments();
    }
    assert_eq!((&*session.game().outcome, session.game().turns.winner), ("fortress", 1));
    let recording = Recording::read(session.recording().to_json().as_bytes()).unwrap();
    let mut again = Session::watch(recording, &Workspace::in_memory()).unwrap();
    again.watch_to_end();
    assert_eq!(again.summary(), session.summary());
}

#[test]
fn in_a_duel_each_seat_waits_for_its_move_and_has_its_own_tools() {
    let mut session = match_of("hacking", "Duel");
    let population = |session: &Session| session.game().board.grid.population();
    let before = population(&session);
    moves(&mut session, 2, clicks(&[(34, 10)]));
    assert_eq!(shown(&mut session, 2).0.message, "Wait for your move.");
    let defenders = shown(&mut session, 2).1;
    for input in [press("pass"), press("reset"), press("menu"), [Input::Tool("virus".into())]] {
        assert!(!defenders.offers(&input[0]), "{input:?}");
    }
    moves(&mut session, 1, clicks(&[(5, 29), (5, 30)]));
    assert_eq!(population(&session), before + 2);
    while session.game().outcome.is_empty() {
        moves(&mut session, 1, press("pass"));
        assert_eq!([1, 2].map(|seat| shown(&mut session, seat).0.tool), ["virus", "firewall_l"]);
        moves(&mut session, 2, press("pass"));
        session.pass_time(5_000);
    }
    assert_eq!(session.game().turns.winner, 1);
    assert!(shown(&mut session, 2).1.buttons().all(|button| !button.enabled));
}

#[test]
fn a_stored_match_replays() {
    let file = repository("tests/samples/match-v3.json");
    let ending = Desk::new().run(&["replay", file.to_str().unwrap(), "--json"]).exits(0).json();
    assert_eq!((&ending["outcome"], &ending["winner"]), (&"found".into(), &2.into()));
}
