//! Conquest: its bots, codes and tournament. Its laws are tested by its own checks.

use lifelab::game::{Input, Memory, Request, Screen};
use lifelab::mode::tournament::{Entrant, Match, Tournament};
use lifelab::mode::{Mode, Session, code};
use lifelab::workspace::Workspace;
use serde_json::json;

use crate::mode::{act, field};

fn conquest() -> Mode {
    Mode::shipped("conquest").unwrap()
}

fn start() -> Session {
    Session::start(conquest(), 1, Memory::new()).unwrap()
}

fn shipped_bot(name: &str) -> Entrant {
    Entrant { name: name.into(), script: conquest().bot(name).unwrap().text.clone() }
}

fn play_all(tournament: &Tournament, rounds: usize) -> Vec<Match> {
    tournament
        .pairings(2026, rounds)
        .into_iter()
        .map(|pairing| tournament.play(pairing).unwrap())
        .collect()
}

#[track_caller]
fn assert_clearly_beats(stronger: &str, weaker: &str) {
    let tournament = Tournament::new(conquest(), vec![shipped_bot(stronger), shipped_bot(weaker)]);
    let matches = play_all(&tournament, 10);
    let wins = matches.iter().filter(|played| played.winner == Some(0)).count();
    let fortresses = matches.iter().filter(|played| played.outcome == "fortress").count();
    let turns: i64 = matches.iter().map(|played| played.turns).sum();
    println!(
        "{stronger} beats {weaker} in {wins} of 20, {fortresses} by a fortress, in {turns} turns"
    );
    assert!(matches.len() == 20 && wins >= 15 && fortresses >= 10);
    assert!(matches.iter().all(|played| played.errors == [None, None]));
}

#[test]
fn the_scout_clearly_beats_the_rookie() {
    assert_clearly_beats("scout", "rookie");
}

#[test]
fn the_general_clearly_beats_the_scout() {
    assert_clearly_beats("general", "scout");
}

#[test]
fn a_bot_that_fails_or_cheats_loses_its_move_and_the_match_goes_on() {
    for (body, said) in [
        ("loop {}", "watchdog"),
        ("game.seats", "no field"),
        ("7", "list of places"),
        ("[#{x: 1, y: 1}]", "own country"),
        ("[#{x: 40, y: 1}, #{x: 41, y: 1}, #{x: 40, y: 2}, #{x: 41, y: 2}]", "at most 3"),
        ("[#{x: 40.0, y: 1}]", "whole numbers"),
        ("game.set_rows(3, 13, [\"BB\", \"BB\"]); ()", "list of places"),
    ] {
        let workspace = Workspace::in_memory();
        workspace.write("bots/mine.rhai", &format!("fn choose(game, facts) {{ {body} }}")).unwrap();
        let mut session =
            Session::start(Mode::load(&workspace, "conquest").unwrap(), 1, Memory::new()).unwrap();
        session.send(Input::Tool("bot mine".into()));
        act(&mut session, "turns");
        session.play_bot();
        act(&mut session, "done");
        act(&mut session, "skip");
        let game = session.game();
        assert_eq!(
            (game.phase.as_str(), game.turns.count, game.board.grid.population()),
            ("planning", 1, 0),
            "{body}"
        );
        assert!(
            field(&session, "notice").as_str().unwrap().contains(said),
            "{body}: {}",
            field(&session, "notice")
        );
    }
}

#[test]
fn a_tournament_ranks_the_bots_and_each_match_can_be_watched() {
    let broken = Entrant { name: "scout".into(), script: "fn choose(".into() };
    let tournament = Tournament::new(conquest(), vec![broken, shipped_bot("scout")]);
    assert_eq!(tournament.entrants()[1].name, "scout (2)");
    let matches = play_all(&tournament, 1);
    let table = tournament.table(&matches);
    assert_eq!(
        table
            .iter()
            .map(|row| (row.entrant, row.rank, row.points, row.error.is_some()))
            .collect::<Vec<_>>(),
        [(1, 1, 6, false), (0, 2, 0, true)]
    );
    let mut watched =
        Session::watch(tournament.recording(&matches[1]), &Workspace::in_memory()).unwrap();
    watched.watch_to_end();
    assert_eq!((watched.game().turns.winner, watched.game().turns.count), (1, matches[1].turns));
}

/// Plans a move, and gives the code if that makes one.
fn move_and_share(session: &mut Session, cells: &[(i64, i64)]) -> Option<String> {
    assert_eq!((session.problem(), session.game().phase.as_str()), (None, "planning"));
    cells.iter().for_each(|(x, y)| session.send(Input::Click(*x, *y)));
    act(session, "done");
    act(session, "skip");
    session.take_requests().into_iter().find_map(|request| match request {
        Request::Share(data) => Some(code::encode("conquest", &data)),
        Request::Quit => None,
    })
}

fn join(code: &str) -> Session {
    let mut session = start();
    session.send(Input::Code(code::decode(code).unwrap().1));
    act(&mut session, "join_match");
    act(&mut session, "skip");
    session
}

#[test]
fn two_friends_play_a_match_by_codes() {
    let mut first = start();
    first.send(Input::Tool("friend".into()));
    act(&mut first, "turns");
    let mut second = join(&move_and_share(&mut first, &[(28, 12), (29, 12), (28, 13)]).unwrap());
    assert_eq!((second.game().turns.player, second.game().board.grid.population()), (2, 0));
    assert_eq!(move_and_share(&mut second, &[(50, 1), (51, 1), (50, 2)]), None);
    let code = move_and_share(&mut second, &[]).unwrap();
    assert!(code.len() < 100, "{code}");
    let mut first = join(&code);
    assert_eq!(first.game().board, second.game().board);
    move_and_share(&mut first, &[(26, 13), (29, 11), (27, 15)]);
    assert_eq!((first.game().turns.winner, first.game().generation), (1, 154));
}

#[test]
fn a_version_1_code_opens() {
    let mut session = start();
    session.send(Input::Code(
        code::decode(include_str!("../../samples/match-code-v1.txt")).unwrap().1,
    ));
    act(&mut session, "watch_match");
    session.pass_time(60_000);
    assert_eq!((session.game().outcome.as_str(), session.game().turns.winner), ("fortress", 1));
}

#[test]
fn a_code_that_breaks_the_laws_changes_nothing() {
    for data in [
        json!(7),
        json!({}),
        json!({"turns": [[[59], []]]}),
        json!({"turns": [[["x"], []]]}),
        json!({"turns": [], "next": ["c", []]}),
        json!({"bots": ["nobody", "rookie"]}),
    ] {
        let mut session = start();
        act(&mut session, "guide");
        session.send(Input::Code(data.clone()));
        assert_eq!(
            (session.problem(), session.game().phase.as_str()),
            (None, "planning"),
            "{data}"
        );
        assert!(session.game().message.contains("not a match"), "{data}");
    }
}

#[test]
fn a_bot_plays_in_real_time() {
    let mut session = start();
    session.send(Input::Tool("bot scout".into()));
    act(&mut session, "live");
    while session.game().phase == "live" {
        session.pass_time(1_000);
        session.play_bot();
        session.view(Screen::default());
        assert_eq!(session.problem(), None);
    }
    assert_eq!(session.game().turns.winner, 2);
}
