//! What looks like a change is a change.

use lifelab::game::{Screen, Subject};
use serde_json::json;

use crate::mode::{act, field, play, prints};

const FIELDS: &str = "fn fields() { #{ all: [#{x: 1, y: 2, hp: 3}, #{x: 4, y: 2, hp: 1}], home: #{x: 4, y: 0}, seen: #{} } }\n";

#[track_caller]
fn check(body: &str, expected: &[&str]) {
    assert_eq!(
        prints(&format!(
            "{FIELDS}const MOST = 9;\nfn hit(e) {{ e.hp -= 1; }}\nfn on_start(game) {{ {body} }}"
        )),
        expected,
        "{body}"
    );
}

#[test]
fn changes_reach_the_game() {
    check("for e in game.all { e.hp -= 1; } print(game.all.map(|e| e.hp));", &["[2, 0]"]);
    check("hit(game.all[0]); game.all[1].hp += 5; print(game.all.map(|e| e.hp));", &["[2, 6]"]);
    check("game.home.x -= 2; print(game.home);", &["#{x: 2, y: 0}"]);
    check("game.all.push(#{hp: 7}); hit(game.all[2]); print(game.all[2].hp);", &["6"]);
    check("game.all.retain(|e| e.hp > 1); print(game.all.len());", &["1"]);
    check(
        "let t = game.thing(#{hp: 2}); game.all.push(t); hit(t); print(game.all[-1]);",
        &["#{hp: 1}"],
    );
    check("game.all.sort(|a, b| a.hp - b.hp); print(game.all[0].x);", &["4"]);
}

#[test]
fn closures_may_mention_the_handle_they_are_called_on() {
    check("print(game.all.filter(|e| e.x == game.home.x).len());", &["1"]);
    check("game.all.for_each(|| { game.energy += this.hp; }); print(game.energy);", &["4"]);
    check("let h = game.home; print(h.keys().map(|k| h[k]));", &["[4, 0]"]);
    check("let best = game.all[0]; game.all.for_each(|| { best = this; }); print(best.x);", &["4"]);
}

#[test]
fn constants_work_in_functions_and_closures_and_their_copies_can_change() {
    check("print(game.all.filter(|e| e.hp < MOST).len());", &["2"]);
    check(
        "let f = || MOST; let m = #{n: 0}; m.n = MOST; m.n -= 1; let l = [MOST]; l[0] += 1; print([m.n, l[0]]);",
        &["[8, 10]"],
    );
    check(
        "let f = || game; let l = [game.home]; l[0].x = 1; let g = game; g.energy = 2; print([game.home.x, game.energy]);",
        &["[1, 2]"],
    );
}

#[test]
fn things_act_like_maps() {
    check(
        "print(game.home == #{x: 4, y: 0}); print(game.home != ()); print(game.home in game.all);",
        &["true", "true", "false"],
    );
    check(
        r#"print("hp" in game.all[0]); print(game.home.get("hp")); print(type_of(game.home));"#,
        &["true", "()", "map"],
    );
    check(
        r#"game.home.set("hp", 1); print(game.home.len()); print(game.home.remove("x")); print(`${game.home}`);"#,
        &["3", "4", "#{hp: 1, y: 0}"],
    );
    check(
        r#"game.seen["3,4"] = true; print(game.seen["3,4"]); print(game.seen["0,0"]);"#,
        &["true", "()"],
    );
}

#[test]
fn two_things_are_equal_only_if_they_are_the_same_thing() {
    let twins = "game.all = [#{hp: 1}, #{hp: 1}]; let e = game.all[1];";
    for (body, expected) in [
        ("game.all.retain(|o| o != e); print(game.all.len());", "1"),
        ("print([game.all[0] == e, game.all[1] == e, game.all.index_of(e)]);", "[false, true, 1]"),
        (
            "print([e in [game.all[0]], [e] == [game.all[0]], #{e: e} == #{e: e}]);",
            "[false, false, true]",
        ),
        ("print([e == #{hp: 1}, #{hp: 1.0} == e, e != #{hp: 2}]);", "[true, true, true]"),
        (
            "print([#{hp: 1} in game.all, e in [#{hp: 1}], e.to_map() == game.all[0]]);",
            "[true, true, true]",
        ),
        ("print(game.all.index_of(#{hp: 1}));", "0"),
        ("let c = game.copy(); print(c.all.index_of(e));", "1"),
        ("let c = game.copy(); c.all[1].hp = 2; print(e in c.all);", "false"),
    ] {
        check(&format!("{twins} {body}"), &[expected]);
    }
}

#[test]
fn a_misspelt_field_is_an_error_at_its_line() {
    for body in
        ["if game.all[0].hpp <= 0 {}", "game.all[0].hpp = 1;", "for e in game.all { e.hpp -= 1; }"]
    {
        let session = play(&format!("{FIELDS}fn on_start(game) {{\n{body}\n}}"));
        let problem = session.problem().unwrap();
        assert_eq!(problem.line, 3, "{body}");
        assert!(problem.hint.as_ref().unwrap().contains("`hp`"), "{problem:?}");
    }
    assert!(
        play("fn on_start(game) { game.score = 1; }")
            .problem()
            .unwrap()
            .message
            .contains("no field `score`")
    );
}

#[test]
fn a_failed_hook_changes_nothing_and_pauses() {
    let mut session = play(&format!(
        r#"{FIELDS}fn on_start(game) {{ game.start_timer("t", 100); }}
        fn on_action(game, a) {{ game.all[0].hp = 0; game.set_cell(1, 1, "alive"); game.random(0, 9); throw "no"; }}"#
    ));
    let before = session.game().clone();
    act(&mut session, "go");
    assert_eq!(*session.game(), before);
    assert_eq!((session.problem().unwrap().line, session.wakes_in()), (3, None));
    session.resume();
    assert_eq!(session.wakes_in(), Some(100));
}

#[test]
fn draw_reads_but_cannot_change() {
    let mut session = play(&format!(
        "{FIELDS}fn draw(game, view) {{ view.stat(game.phase.len(), game.all.len()); game.copy().evolve(); }}"
    ));
    assert_eq!(session.view(Screen::default()).widgets.len(), 1);
    assert_eq!(session.problem(), None);
    for body in [
        "game.all[0].hp = 0;",
        "game.all.pop();",
        "game.energy = 1;",
        "game.random(1, 2);",
        "game.evolve();",
    ] {
        let mut session = play(&format!("{FIELDS}fn draw(game, view) {{ {body} }}"));
        session.view(Screen::default());
        assert!(session.problem().unwrap().message.contains("not change"), "{body}");
    }
}

#[test]
fn lost_things_are_dropped_and_circles_do_no_harm() {
    let mut session = play(&format!(
        "{FIELDS}fn on_action(game, a) {{ game.all = [#{{hp: 1}}]; game.seen.me = game.seen; print(game.seen); }}"
    ));
    (0..5).for_each(|_| act(&mut session, "go"));
    assert_eq!(session.problem(), None);
    assert_eq!(session.game().things.iter().len(), 3);
    assert_eq!(field(&session, "all"), json!([{"hp": 1}]));
}

#[test]
fn the_game_knows_which_line_changed_what() {
    let session = play(&format!(
        "{FIELDS}fn on_start(game) {{\ngame.energy = 5;\ngame.set_cell(2, 1, \"alive\");\ngame.home.x = 0;\n}}"
    ));
    let game = session.game();
    let home = game.things.iter().find(|(_, thing)| thing.place() == Some((0, 0))).unwrap().0;
    let line = |subject| game.causes.of(&subject).map(|cause| (&*cause.file, cause.line));
    assert_eq!(line(Subject::Energy), Some(("main.rhai", 3)));
    assert_eq!(line(Subject::Cell(9)), Some(("main.rhai", 4)));
    assert_eq!(line(Subject::Thing(home)), Some(("main.rhai", 5)));
}

#[test]
fn a_failed_draw_is_not_run_again_for_each_move_of_the_pointer() {
    let mut session = play("fn draw(game, view) { print(1); throw \"no\"; }");
    for x in 0..3 {
        session.view(Screen { pointer: Some((x, 0)), ..Screen::default() });
    }
    assert_eq!(session.printed().len(), 1);
    session.resume();
    session.view(Screen::default());
    assert_eq!(session.printed().len(), 2);
}
