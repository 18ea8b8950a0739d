//! The board, energy, turns, timers, chance, memory and bots, as scripts see them.

use lifelab::analysis::reference;
use lifelab::base::{Rng, Source};
use lifelab::game::{Input, Memory, Request, Screen};
use lifelab::mode::Session;
use serde_json::json;

use crate::common::{repository, wait_until};
use crate::mode::{CONWAY, act, field, mode_of, play, prints};

#[track_caller]
fn check(body: &str, expected: &str) {
    assert_eq!(prints(&format!("{CONWAY}\nfn on_start(game) {{ {body} }}")), [expected], "{body}");
}

#[test]
fn the_board_can_be_read_written_and_evolved() {
    let glider = r#"game.stamp(pattern("glider"), 0, 0, "alive");"#;
    check(
        r#"game.set_rows(1, 1, ["OOO"]); game.evolve(); print(game.rows());"#,
        r#"["..O....", "..O....", "..O....", ".......", "......."]"#,
    );
    check(
        r#"game.stamp([[0, 1, 1]], 5, 4, "alive"); print(game.cells("alive"));"#,
        "[#{x: 6, y: 4}]",
    );
    check(
        r#"print([game.cell(-1, 0), game.is_alive(9, 9), game.is_inside(6, 4), game.is_inside(4, 6)]);"#,
        r#"["dead", false, true, false]"#,
    );
    check(
        &format!(
            r#"{glider} print([game.count("alive"), game.count("dead", -5, 3, 7, 9), game.population]);"#
        ),
        "[5, 4, 5]",
    );
    check(
        &format!(
            r#"{glider} print([game.evolve_until(50, [#{{state: "alive", x: 0, y: 4, width: 7, height: 1}}]), game.generation]);"#
        ),
        "[5, 5]",
    );
    check(
        &format!(
            "{glider} let other = game.copy(); other.evolve(); print([game.generation, other.fingerprint() == game.fingerprint()]);"
        ),
        "[0, false]",
    );
    check(
        r#"game.mark(2, 1, "a"); game.mark(1, 2, "a"); game.mark(1, 2, ""); print([game.marks("a"), game.mark_at(2, 1)]);"#,
        r#"[[#{x: 2, y: 1}], "a"]"#,
    );
}

#[test]
fn wrong_arguments_are_named() {
    for (body, said) in [
        (
            r#"game.set_cell(1.5, 0, "alive")"#,
            "`x` must be a whole number, but it is the number 1.5",
        ),
        (r#"game.set_cell(7, 0, "alive")"#, "(7, 0) is not on the board"),
        (r#"game.count("Alive")"#, "no state \"Alive\""),
        ("game.spend(-1)", "`amount` must be 0 or more"),
        ("game.width = 3", "can be read but not changed"),
        ("game.energy = \"3\"", "`game.energy` must be a whole number"),
        ("game.random(3, 2)", "at least 3"),
        ("game.pick([])", "empty"),
        ("game.burst(0, 0, \"rde\")", "no colour"),
        ("game.count(\"alive\", 9223372036854775807, 0, 9, 9)", "`x` must be a number from"),
    ] {
        let session = play(&format!("fn on_start(game) {{ {body}; }}"));
        assert!(
            session.problem().unwrap().message.contains(said),
            "{body}: {:?}",
            session.problem()
        );
    }
}

#[test]
fn only_spend_and_gain_keep_energy_within_limits() {
    check(
        "game.max_energy = 5; print([game.gain(9), game.spend(6), game.spend(5), game.energy]);",
        "[5, false, true, 0]",
    );
    check("game.max_energy = 5; game.energy = 8; print([game.gain(1), game.energy]);", "[0, 8]");
}

#[test]
fn players_take_turns_with_fresh_actions() {
    check(
        "game.players = 2; game.actions_per_turn = 1; game.next_turn();
        print([game.use_action(), game.use_action(), game.next_player(), game.use_action(), game.next_player(), game.player, game.turn]);",
        "[true, false, true, true, false, 2, 1]",
    );
}

#[test]
fn starting_a_timer_twice_makes_two() {
    let mut session = play(
        r#"fn on_action(game, a) { if a == "go" { game.start_timer("t", 100); } else { game.stop_timer("t"); } }"#,
    );
    act(&mut session, "go");
    (0..50).for_each(|_| session.pass_time(7));
    assert_eq!((session.game().turns.count, session.wakes_in()), (3, Some(50)));
    act(&mut session, "go");
    session.pass_time(300);
    assert_eq!(session.game().turns.count, 9);
    act(&mut session, "stop");
    assert_eq!(session.wakes_in(), None);
}

#[test]
fn chance_gives_the_published_numbers_and_covers_its_range() {
    assert_eq!(Rng::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    check(
        "let seen = []; for i in 0..200 { seen.push(game.random(-1, 2)); } seen.sort(); seen.dedup(); print(seen);",
        "[-1, 0, 1, 2]",
    );
}

#[test]
fn reset_keeps_only_what_is_remembered() {
    let mut session = play(
        r#"fn fields() { #{ n: 1 } }
        fn on_action(game, a) { game.n = 5; game.remember("best", [5]); game.start_timer("t", 50); game.reset(); game.share(game.recall("best", 0)); }"#,
    );
    act(&mut session, "go");
    assert_eq!((field(&session, "n"), session.wakes_in()), (json!(1), None));
    assert_eq!(session.take_requests(), [Request::Share(json!([5]))]);
    assert_eq!(
        *session.take_memory_changes()[0].after,
        Memory::from([("best".into(), json!([5]))])
    );
    assert!(session.take_memory_changes().is_empty());
}

#[test]
fn a_key_presses_the_button_that_has_it() {
    let mut session = play(
        r#"fn draw(game, view) { view.button("A", "a", #{key: "A"}); view.tool("T", "t", #{key: 1}); view.button("B", "b", #{key: "b", enabled: false}); }"#,
    );
    let view = session.view(Screen::default());
    assert_eq!(
        ["a", "1", "b"].map(|key| view.input_for_key(key)),
        [Input::Action("a".into()), Input::Tool("t".into()), Input::Key("b".into())]
    );
}

#[test]
fn a_bot_sees_a_private_board_without_the_fields() {
    let main = r#"fn fields() { #{ secret: 7, replies: [] } }
        fn on_start(game) { game.set_cell(0, 0, "alive"); for bot in game.bots { game.ask_bot(bot, #{n: 2}); } }
        fn on_bot(game, reply) { game.replies.push([reply.answer, reply.error != ""]); }"#;
    let mut mode = mode_of(&[("main.rhai", main)]);
    mode.add_bot(Source::new(
        "bots/fair.rhai",
        "fn choose(game, facts) { let n = game.population; game.clear(); n + facts.n }",
    ));
    mode.add_bot(Source::new("bots/spy.rhai", "fn choose(game, facts) { game.secret }"));
    mode.add_bot(Source::new("bots/stuck.rhai", "fn choose(game, facts) { loop {} }"));
    mode.add_bot(Source::new("bots/broken.rhai", "fn choose("));
    let mut session = Session::start(mode, 1, Memory::new()).unwrap();
    wait_until("the bots have answered", || {
        session.play_bot();
        session.bot_question().is_none()
    });
    assert_eq!(
        field(&session, "replies"),
        json!([[3, false], [null, true], [null, true], [null, true]])
    );
    assert_eq!(session.game().board.grid.population(), 1);
}

#[test]
fn the_reference_page_is_current() {
    let path = repository("docs/students/reference.md");
    if std::env::var_os("LIFELAB_UPDATE").is_some() {
        std::fs::write(&path, reference::markdown(&lifelab::check::reference())).unwrap();
    }
    let is_current =
        std::fs::read_to_string(path).unwrap() == reference::markdown(&lifelab::check::reference());
    assert!(
        is_current,
        "docs/students/reference.md is out of date: run LIFELAB_UPDATE=1 cargo test reference"
    );
}
