//! The functions of a checks file.

use lifelab::base::Source;
use lifelab::check::{self, Plan};
use lifelab::lesson::print::failure_as_text;
use lifelab::lesson::{CheckResult, Failure, Role, Status};
use lifelab::mode::Manifest;
use lifelab::script::{Program, Stage};

use crate::lesson::assert_has;

const GAME: &str = r#"
const PRICE = 3;
fn fields() { #{ score: 0, bugs: [] } }
fn next_cell(cell, around) { if around.alive == 3 || around.north == "alive" { "alive" } else { "dead" } }
fn on_start(game) { game.score = 10; game.start_timer("tick", 100); }
fn on_click(game, x, y) { game.set_cell(x, y, "alive"); game.beam(0, 0, x, y, "red"); }
fn on_drag(game, x, y) { game.score += x; }
fn on_key(game, key) { game.say(key); }
fn on_code(game, data) { game.score = data.score; }
fn on_action(game, action) { game.score += PRICE; }
fn on_turn(game) { game.score += 1; }
fn draw(game, view) {
    if view.width < 500 { view.layout = "below"; }
    view.stat("Score", game.score);
    view.button("Buy", "buy", #{ key: "b" });
    view.button("Sell", "sell", #{ enabled: false });
    view.tool("Pen", "pen");
    if view.pointer != () { view.ghost([[1]], view.pointer.x, view.pointer.y, "green"); }
}
"#;

fn run_seeded(checks: &str, seed: u64) -> Vec<CheckResult> {
    let program = Program::load(&[Source::new("game.rhai", GAME)], Stage::default()).unwrap();
    let plan = Plan { seed, only: None, shrinks: true, records_calls: true, fails_fast: false };
    check::run(&program, &Source::new("checks.rhai", checks), plan).unwrap()
}

fn run(body: &str) -> CheckResult {
    run_seeded(&format!("check(\"it\", || {{ {body} }});"), 0).remove(0)
}

#[track_caller]
fn passes(body: &str) {
    assert_eq!(run(body).failure.map(|failure| failure.lines()), None, "{body}");
}

#[track_caller]
fn fails(body: &str) -> Failure {
    let result = run(body);
    assert_eq!(
        result.status(),
        Status::Failed,
        "{body}: {:?}",
        result.failure.map(|it| it.lines())
    );
    result.failure.unwrap()
}

#[test]
fn each_assertion_passes_what_it_should_and_fails_the_rest() {
    let cases: [(&str, &[&str], &[&str]); 8] = [
        (r#"expect(X, "m")"#, &["true"], &["false", "()", "1"]),
        (
            r#"expect_equal(X, [3, #{ a: "b" }], "m")"#,
            &[r#"[3, #{ a: "b" }]"#, r#"[3.0, new_game().thing(#{ a: "b" })]"#],
            &["()", r#"["3", #{ a: "b" }]"#, r#"[3, #{ a: "b", c: 1 }]"#, "new_game()"],
        ),
        (r#"expect_near(X, 10, 2, "m")"#, &["8", "12", "11.5"], &["7", "12.01", "-10"]),
        (
            r#"expect_near(X, 1.0, 0.1, "m")"#,
            &["1", "1.1", "0.9"],
            &["1.1001", "0.0 / 0.0", "1.0 / 0.0", r#""1""#, "()", "[1]", "true"],
        ),
        (r#"expect_one_of(X, [1, "a"], "m")"#, &["1", r#""a""#], &["2", "[1]"]),
        (r#"expect_same_items(X, [1, 2, 2], "m")"#, &["[2, 1, 2]"], &["[1, 2]", "[1, 1, 2]", "3"]),
        (
            r#"expect_places(new_game(), X, [#{ x: 1, y: 2 }, [3, 0]], "m")"#,
            &["[[3, 0], #{ x: 1, y: 2, hp: 5 }]"],
            &["[[0, 3], [2, 1]]", "[[3, 0], [3, 0], [1, 2]]", "[]", "()", "[1, 2]"],
        ),
        (
            r#"expect_place_among(new_game(), X, [[1, 2], [3, 0]], "m")"#,
            &["#{ x: 3, y: 0 }"],
            &["[2, 1]", "[-5, 9999]", "()"],
        ),
    ];
    for (assertion, right, wrong) in cases {
        right.iter().for_each(|value| passes(&assertion.replace('X', value)));
        wrong.iter().for_each(|value| drop(fails(&assertion.replace('X', value))));
    }
    assert_eq!(fails(r#"fail("no")"#).message, "no");
}

#[test]
fn a_failure_says_what_was_set_up_expected_and_got() {
    let failure = fails(r#"given("old"); given("two bugs"); expect_equal("3", 3, "The score")"#);
    assert_eq!(failure.lines(), ["Set up: two bugs", "The score", "Expected: 3", "Got: \"3\""]);
    assert_has(&fails(r#"expect_equal((), 3, "m")"#).hint.unwrap(), "return");
    let near = fails(r#"expect_near("3", 3, 0.5, "m")"#).lines();
    assert_eq!(near[1], "Expected: 3, give or take 0.5");
    assert_eq!(near[3], "Hint: A number is needed, but this is the text \"3\".");
    assert_has(&fails(r#"expect_near(0.0 / 0.0, 3, 1, "m")"#).hint.unwrap(), "divided by zero");
    let twice = fails(r#"expect_places(new_game(), [[1, 2], [1, 2]], [[1, 2]], "m")"#);
    assert_eq!(twice.hint.unwrap(), "(1, 2) is in the list more than once.");
}

#[test]
fn boards_are_drawn_expected_beside_actual() {
    passes(r#"expect_board(new_game(["O..", "..."]), ["O..", "..."], "m")"#);
    let failure = fails(
        r#"let game = new_game(["OO.", "..."]);
           game.bugs.push(#{ x: 2, y: 1 });
           expect_board(game, ["O..", "O.."], "The board")"#,
    );
    let expected = "\
The board
Expected: \"dead\" at (1, 0)
Got: \"alive\" at (1, 0)

Expected      Got
  x 0           x 0
  0 O .*.       0 O O*.
  1 O*. B       1 .*. B
B = bugs, * = look here";
    assert_eq!(failure_as_text(&failure, &Manifest::default(), false), expected);
}

#[test]
fn a_check_drives_the_game_as_a_player_would() {
    passes(
        r#"expect_equal(new_game().score, 0, "before on_start");
        let game = started_game();
        game.click(2, 1);
        game.drag(5, 0);
        game.act("buy");
        game.press("b");
        game.press("z");
        game.wait(250);
        expect_equal([game.score, game.message], [10 + 5 + 2 * PRICE + 2, "z"], "the hooks");
        expect_equal(game.effects(), [#{ kind: "beam", x: 0, y: 0, to_x: 2, to_y: 1, colour: "red" }], "effects");
        game.open_code(#{ score: 7 });
        let view = view_of(game, 360, 4, 5);
        expect_equal([view.layout, view.actions, view.tools, view.dialog], ["below", ["buy"], ["pen"], ""], "view");
        expect_equal(game.thing(#{ x: 1 }), game.thing(#{ x: 1.0 }), "things, by content");
        expect_equal(view.stats, #{ Score: "7" }, "stats");
        expect("Sell" in view.texts, "texts");
        expect_places(game, view.drawings[0].cells, [[4, 5]], "ghost");
        expect_equal(view_of(game, 900).drawings, [], "no pointer");
        expect_equal(seeded_game(4).random(0, 99999), started_game(4).random(0, 99999), "seeds");
        expect_equal(next_state("dead", #{ north: "dead", alive: 3 }), "alive", "counts");
        expect_equal(next_state("dead", #{ north: "dead", alive: 2 }), "dead", "counts");
        expect_equal(next_state("dead", #{ north: "alive" }), "alive", "directions");"#,
    );
}

#[test]
fn a_mistake_in_the_check_itself_is_an_error_at_its_line() {
    for (body, part) in [
        (r#"new_game(["..", "."])"#, "equally long"),
        (r#"expect_near(1, 1, -1, "m")"#, "`tolerance` must be 0 or more"),
        (r#"expect_near(1, 0.0 / 0.0, 1, "m")"#, "`expected` must be a number"),
        ("new_game(9999, 9999)", "cells"),
        (r#"expect_board(new_game(3, 2), [".."], "m")"#, "3 by 2"),
        (r#"next_state("dead", #{ alive: 8, north: "dead" })"#, "8 neighbours"),
        (r#"check("inner", || 1)"#, "inside another"),
        (r#"expect_places(new_game(), [], [1], "m")"#, "list of places"),
    ] {
        let problem = run(body).failure.unwrap().problem.unwrap();
        assert_eq!((problem.file.as_str(), problem.line), ("checks.rhai", 1), "{body}");
        assert_has(&problem.message, part);
    }
}

#[test]
fn a_failed_assertion_cannot_be_caught() {
    fails(r#"try { expect(false, "m"); } catch { }"#);
    fails(r#"let list = [1, 2]; list.sort(|a, b| { expect(false, "m"); 0 });"#);
}

const GENERATED: &str = r#"
check_generated("no pair beside a bug", 30, |game| {
    game.fill("alive", 0.4);
    for n in 0..6 { game.bugs.push(#{ x: game.random(0, 39), y: game.random(0, 29) }); }
}, |game| {
    print(game.population);
    for bug in game.bugs {
        expect(game.count("alive", bug.x + 1, bug.y, 2, 1) < 2, "a pair");
    }
});"#;

#[test]
fn a_generated_failure_is_shrunk_to_the_fewest_cells_and_things() {
    let mut boards = Vec::new();
    for seed in [0, 0, 1] {
        let result = run_seeded(GENERATED, seed).remove(0);
        let picture = result.failure.unwrap().pictures.remove(0);
        assert_eq!(picture.role, Role::Given);
        assert_eq!(
            (picture.game.board.grid.population(), picture.game.things.iter().len()),
            (2, 1)
        );
        assert_eq!(result.printed.iter().map(|it| &it.text).collect::<Vec<_>>(), ["2"]);
        boards.push(picture.game.board);
    }
    assert!(boards[0] == boards[1] && boards[1] != boards[2], "the seed decides the boards");
}

#[test]
fn shrinking_keeps_to_the_same_failure() {
    let checks = r#"check_generated("it", 1, |game| {
        let small = new_game(["OOOO"]);
        small.bugs = [#{ x: 0, y: 0 }];
        small
    }, |game| {
        expect(game.population > 0, "an empty board");
        expect(game.bugs[0].x > 0, "the real fault");
    });"#;
    let failure = run_seeded(checks, 0).remove(0).failure.unwrap();
    assert_eq!(failure.message, "the real fault");
    let grid = &failure.pictures[0].game.board.grid;
    assert_eq!((grid.width(), grid.population()), (4, 1));
}

#[test]
fn expect_unchanged_names_the_first_change_that_is_not_excepted() {
    let after = |change: &str, except: &str| {
        let body = format!(
            "let game = new_game(4, 3); game.max_energy = 9; game.bugs = [#{{ hp: 1 }}, #{{ hp: 2 }}];
             let before = game.copy(); {change}; expect_unchanged(game, before, [{except}]);"
        );
        run(&body).failure.map(|failure| failure.lines().join("\n"))
    };
    for (change, place, except) in [
        ("game.set_cell(1, 2, \"alive\")", "A cell has changed", "cells"),
        ("game.energy = 3", "`game.energy`", "energy"),
        ("game.score += 1", "`game.score`", "score"),
        ("game.start_timer(\"tick\", 50)", "`game.timers`", "timers"),
        ("game.bugs.pop()", "`game.bugs.len()`", "bugs"),
        ("game.bugs[1].hp = 7", "`game.bugs[1].hp`", "bugs.hp"),
    ] {
        assert_has(&after(change, "").unwrap(), place);
        assert_eq!(after(change, &format!("{except:?}")), None, "{change}");
    }
    assert_has(&after("game.bugs.pop(); game.bugs[0].hp = 7", "\"bugs\"").unwrap(), "bugs[0].hp");
    assert_eq!(
        after("game.say(\"hi\"); game.random(1, 6); game.bugs[0].set(\"seen\", true)", ""),
        None
    );
    assert_has(&after("()", "\"scor\"").unwrap(), "score");
}

#[test]
fn a_game_made_in_a_generated_case_does_not_repeat_the_dice_of_the_given_one() {
    let checks = r#"check_generated("it", 5, |game| {
        game.score = game.random(0, 999999) - new_game().random(0, 999999);
    }, |game| expect(game.score != 0, "the same"));"#;
    assert!(run_seeded(checks, 0)[0].failure.is_none());
}

#[test]
fn a_text_that_differs_only_in_its_capitals_gets_a_hint() {
    let hint = |body| run(body).failure.unwrap().hint;
    assert_has(&hint(r#"expect_equal("Start", "start", "it");"#).unwrap(), "Write \"start\".");
    assert_eq!(hint(r#"expect_equal("stop", "start", "it");"#), None);
}
