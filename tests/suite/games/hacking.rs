//! Hacking: its campaign, opponents, duel and editor. Its rules are tested by its own checks.

use lifelab::automaton::{Neighbourhood, Rule};
use lifelab::base::Rng;
use lifelab::game::{Data, Input, Memory, Request, Screen};
use lifelab::lesson::Lesson;
use lifelab::mode::{Mode, Recording, Session, code};
use lifelab::workspace::Workspace;
use serde_json::json;

use crate::common::repository;
use crate::mode::{act, field};

fn hacking() -> Mode {
    Mode::shipped("hacking").unwrap()
}

fn start() -> Session {
    Session::start(hacking(), 1, Memory::new()).unwrap()
}

fn begin(title: &str) -> Session {
    let number = hacking().levels.iter().position(|level| level["title"] == title).unwrap();
    let mut session = start();
    act(&mut session, &format!("level {number}"));
    act(&mut session, "begin");
    session
}

fn place(session: &mut Session, tool: &str, cells: &[(i64, i64)]) {
    session.send(Input::Tool(tool.into()));
    cells.iter().for_each(|(x, y)| session.send(Input::Click(*x, *y)));
}

fn count(session: &Session, state: &str) -> usize {
    let board = &session.game().board;
    board.grid.occupied().filter(|(.., cell)| board.name_of(*cell) == state).count()
}

fn campaign() -> Vec<String> {
    let levels = hacking().levels.into_iter().filter(|level| level["shelf"] == "campaign");
    levels.map(|level| level["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_recorded_game_wins_each_level() {
    let mut won = Vec::new();
    for path in Workspace::on_disk(repository("tests/cases/games")).list("hacking") {
        let bytes = std::fs::read(repository("tests/cases/games").join(&path)).unwrap();
        let session =
            Session::open(Recording::read(&bytes).unwrap(), &Workspace::in_memory()).unwrap();
        assert_eq!((session.problem(), session.game().outcome.as_str()), (None, "won"), "{path}");
        won.push(field(&session, "level")["title"].as_str().unwrap().to_owned());
    }
    assert!(won.len() >= 6);
    assert_eq!(won, campaign());
}

#[test]
fn doing_nothing_loses_each_level() {
    for title in campaign() {
        let mut session = begin(&title);
        act(&mut session, "run_or_pause");
        session.pass_time(60_000);
        assert_eq!(session.game().outcome, "lost", "{title}");
    }
}

#[test]
fn every_level_draws_in_every_phase_with_every_tool() {
    for level in hacking().levels {
        let mut session = begin(level["title"].as_str().unwrap());
        for action in ["step", "reset", "begin", "run_or_pause", "edit", "menu"] {
            let screen = Screen { width: 360, pointer: Some((79, 0)), ..Screen::default() };
            let tools: Vec<_> =
                session.view(screen).tools().map(|tool| tool.button.action.clone()).collect();
            for tool in tools {
                place(&mut session, &tool, &[(79, 0)]);
                session.view(screen);
                assert_eq!(session.problem(), None);
            }
            act(&mut session, action);
            session.view(screen);
            assert_eq!(session.problem(), None);
        }
    }
}

#[test]
fn the_keys_pick_the_states_in_order_and_run_the_game() {
    let mut session = begin("Classic");
    let mut press = |key: &str| {
        let input = session.view(Screen::default()).input_for_key(key);
        session.send(input);
        (session.game().tool.clone(), session.game().phase.clone(), session.take_requests())
    };
    let picked = ["1", "2", "3", "4", "5", "6"].map(|key| press(key).0);
    assert_eq!(picked, ["empty", "data", "firewall", "virus", "antivirus", "encrypted"]);
    assert_eq!(["space", "space", "r"].map(|key| press(key).1), ["running", "paused", "briefing"]);
    assert_eq!(press("escape").2, [Request::Quit]);
}

#[test]
fn the_scripted_defender_builds_in_the_way() {
    let mut session = begin("The night shift");
    let before = count(&session, "antivirus");
    place(&mut session, "virus", &[(10, 29), (10, 30)]);
    act(&mut session, "run_or_pause");
    session.pass_time(2_000);
    assert!(count(&session, "antivirus") >= before + 6);
}

#[test]
fn either_side_can_win_a_duel() {
    let doors = [(34, 10), (34, 23), (34, 35), (34, 48)];
    for (defended, winner) in [(&doors[..0], 1), (&doors[..], 2)] {
        let mut session = begin("Two players");
        place(&mut session, "virus", &[(5, 29), (5, 30)]);
        place(&mut session, "firewall_l", &[(10, 10)]);
        assert_eq!(count(&session, "firewall"), 0, "the attacker has no firewalls");
        while session.game().phase == "paused" {
            act(&mut session, "pass");
            place(&mut session, "firewall_l", defended);
            act(&mut session, "pass");
            session.pass_time(5_000);
        }
        assert_eq!(session.game().turns.winner, winner);
    }
}

#[test]
fn a_level_is_made_saved_shared_and_won() {
    let mut session = start();
    act(&mut session, "new");
    place(&mut session, "data", &[(50, 30), (51, 30), (50, 31), (51, 31)]);
    place(&mut session, "attack_zone", &[(20, 40), (10, 10)]);
    for action in ["more", "save", "share"] {
        act(&mut session, action);
    }
    let mut later = Session::start(hacking(), 2, (*session.game().memory).clone()).unwrap();
    act(&mut later, "mine 0");
    let Some(Request::Share(data)) = session.take_requests().pop() else { panic!("no code") };
    let mut friend = start();
    friend.send(Input::Code(code::decode(&code::encode("hacking", &data)).unwrap().1));
    assert_eq!(field(&friend, "level"), field(&later, "level"));
    assert_eq!(
        (&field(&friend, "level")["share"], &field(&friend, "level")["attack_zone"]),
        (&json!(55), &json!([10, 10, 11, 31]))
    );
    act(&mut friend, "begin");
    place(&mut friend, "virus", &[(15, 20), (15, 21)]);
    act(&mut friend, "run_or_pause");
    friend.pass_time(5_000);
    assert_eq!(friend.game().outcome, "won");
}

/// A game that remembers these levels, each called "Twin" and known by its time.
fn with_twins(times: impl Iterator<Item = i64>) -> Session {
    let rows = vec![".".repeat(80); 60];
    let levels: Data =
        times.map(|time| json!({"title": "Twin", "time": time, "rows": rows})).collect();
    Session::start(hacking(), 1, Memory::from([("my levels".into(), levels)])).unwrap()
}

fn times_after(session: &mut Session, actions: &[&str]) -> Vec<i64> {
    for action in actions {
        act(session, action);
        session.view(Screen::default());
        assert_eq!(session.problem(), None, "{action}");
    }
    let levels = session.game().memory["my levels"].as_array().unwrap();
    levels.iter().map(|level| level["time"].as_i64().unwrap()).collect()
}

#[test]
fn saving_or_deleting_a_level_leaves_another_of_the_same_title() {
    let session = &mut with_twins([100, 200].into_iter());
    let edit = ["mine 0", "edit", "next_setting", "next_setting", "more"];
    assert_eq!(times_after(session, &edit), [100, 200]);
    assert_eq!(
        times_after(session, &["test", "begin", "reset", "edit", "save", "save"]),
        [200, 150]
    );
    assert_eq!(times_after(session, &["menu", "mine 0", "edit", "delete", "delete"]), [150]);
    assert_eq!(times_after(session, &["save"]), [150, 200]);
}

#[test]
fn more_levels_than_the_limit_can_be_edited_and_deleted_one_by_one() {
    let session = &mut with_twins(1..=60);
    assert_eq!(times_after(session, &["mine 3", "edit", "more", "save", "menu"]).len(), 60);
    assert_eq!(times_after(session, &["mine 0", "edit", "delete", "menu", "new"]).len(), 59);
    assert!(session.game().message.contains("Delete one first"));
}

/// The first release kept only the file that a student had edited.
#[test]
fn the_editor_works_with_any_one_file_of_the_first_release() {
    let save = Recording::read(include_bytes!("../../samples/release-1/saves/hacking.json"));
    let old = save.unwrap().scripts.unwrap().sources;
    for mut file in old.into_iter().filter(|file| !hacking().sources.contains(file)) {
        file.text += "// mine\n";
        let workspace = Workspace::in_memory();
        workspace.write(&file.name, &file.text).unwrap();
        let mode = Mode::load(&workspace, "hacking").unwrap();
        assert!(mode.sources.contains(&file));
        let session = &mut Session::start(mode, 1, Memory::new()).unwrap();
        act(session, "new");
        let actions = ["save", "more", "test", "edit", "save", "menu", "mine 0", "menu"];
        assert_eq!(times_after(session, &actions), [300], "{}", file.name);
        assert_eq!(session.game().phase, "menu", "{}", file.name);
    }
}

#[test]
fn a_damaged_level_gets_a_message() {
    let damaged: [Data; 7] = [
        json!(3),
        json!({"rows": ["DD?"]}),
        json!({"share": "half"}),
        json!({"game": "chess"}),
        json!({"attack_zone": [1]}),
        json!({"stock": {"empty": "x"}}),
        json!({"arrivals": [{"generation": 9}]}),
    ];
    for data in damaged {
        let mut session = start();
        session.send(Input::Code(data.clone()));
        assert_eq!((session.problem(), session.game().phase.as_str()), (None, "menu"), "{data}");
        assert!(session.game().message.contains("not a level"), "{data}");
    }
}

#[test]
fn the_second_lesson_ends_with_the_same_rule() {
    let lesson = Lesson::load(&Workspace::in_memory(), "hacking-rules").unwrap();
    let [taught, shipped] = [lesson.mode, hacking()].map(|mode| mode.program().unwrap().rule());
    assert_eq!(taught.states(), shipped.states());
    let mut chance = Rng::new(1);
    for _ in 0..3_000 {
        let mut state = || if chance.happens(0.5) { 0 } else { chance.between(0, 5) as u8 };
        let neighbourhood =
            Neighbourhood { cell: state(), around: std::array::from_fn(|_| state()) };
        assert_eq!(
            taught.next(neighbourhood).unwrap().state,
            shipped.next(neighbourhood).unwrap().state,
            "{neighbourhood:?}"
        );
    }
}
