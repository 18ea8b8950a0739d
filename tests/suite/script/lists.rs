//! A list in the game acts like any list, and its length does not decide what an item costs.

use lifelab::base::{Rng, Source};
use lifelab::game::{Input, Screen, Subject};

use super::{printed, source, started};

const FIELDS: &str = "fn fields() { #{ a: [], rows: [[]], home: #{ path: [] }, table: #{} } }";

#[test]
fn an_item_costs_the_same_in_a_short_and_a_long_list() {
    for list in ["game.a", "game.rows[0]", "game.home.path", "game.table[\"k\"]", "game[\"a\"]"] {
        let work =
            "L[5] = L[-1] + L.len() + L.len + len(L); L[6] += 1; L.push(L.pop()); L.is_empty();";
        let cost = |length: usize| {
            let body = format!(
                "let a = []; a.pad({length}, 1); L = a;
                let before = operations_left(); {work} print(before - operations_left());"
            );
            printed(&body.replace('L', list), FIELDS)
        };
        assert_eq!(cost(10), cost(20_000), "{list}");
    }
}

#[test]
fn many_pushes_and_changes_have_room() {
    let body = "for i in 0..30000 { game.rows[0].push(i); game.rows[0][i / 2] += 1; }
        print([game.rows[0].len(), game.rows[0][7]]);";
    assert_eq!(printed(body, FIELDS), ["[30000, 9]"]);
}

#[test]
fn a_list_in_the_game_does_what_a_list_in_a_variable_does() {
    const STEPS: [&str; 16] = [
        "L.push(N)",
        "L.push([N, [N]])",
        "L.push(\"ab\")",
        "print(L.pop())",
        "print(L[N])",
        "L[N] = N",
        "L[N] += 1",
        "L[N] += [N]",
        "L[N].push(N)",
        "print(L[N].len())",
        "print(L[N][N])",
        "L[N][1].push(L.len)",
        "L[N].reverse()",
        "print(L[N].pop())",
        "let b = L; b.push(N); print(len(b) - len(L))",
        "print(L.is_empty())",
    ];
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let mut body = String::from("L = [[0, [1]], 2];");
        for _ in 0..25 {
            let step = STEPS[rng.between(0, STEPS.len() as i64 - 1) as usize];
            let step = step.replace('N', &format!("({})", rng.between(-2, 2)));
            body += &format!("try {{ {step}; }} catch {{ print(\"error\"); }} print(L);\n");
        }
        let plain = printed(&format!("let a; {}", body.replace('L', "a")), "");
        for list in ["game.a", "game.home.path", "game.rows[0]"] {
            assert_eq!(printed(&body.replace('L', list), FIELDS), plain, "{list}\n{body}");
        }
    }
}

#[test]
fn a_wrong_index_is_explained_as_for_any_list() {
    for wrong in ["L[3];", "L[-4] = 1;", "L[3] += 1;", "L[\"x\"];", "L[0.5] = 1;", "L[0][3].x;"] {
        let error = |list: &str| {
            let body = format!("let mylist; L = [[1], 2, 3];\n{wrong}").replace('L', list);
            let script = source(&format!("fn on_start(game) {{ {body} }} {FIELDS}"));
            let error = started(&[script]).err().unwrap();
            (error.message, error.hint, error.line, error.column)
        };
        assert_eq!(error("game.a"), error("mylist"));
    }
}

#[test]
fn copies_of_the_list_and_of_the_game_stay_as_they_were() {
    let body = "game.a = [1]; let b = game.a; let other = game.copy();
        game.a[0] = 2; other.a.push(3); print([game.a, b, other.a]);";
    assert_eq!(printed(body, FIELDS), ["[[2], [1], [1, 3]]"]);

    let hooks = "fn on_key(game, key) { game.rows[0].push(1); throw; }
        fn draw(game, view) { game.rows[0] = [1]; }";
    let (program, mut game) = started(&[source(&format!("{FIELDS}{hooks}"))]).unwrap();
    let before = game.clone();
    program.apply(&mut game, &Input::Key("a".into())).unwrap_err();
    assert_eq!(game, before);
    assert!(program.draw(&game, Screen::default()).unwrap_err().message.contains("not change"));
}

#[test]
fn a_script_never_gets_a_handle() {
    let own = format!("{FIELDS} fn push(x) {{ print(type_of(this)); }} fn len(x) {{ type_of(x) }}");
    assert_eq!(printed("game.a.push(1); print(len(game.a));", &own), ["array", "array"]);
    let caller = source(&format!("{FIELDS} fn on_start(game) {{ len(game.a); }}"));
    let other = Source::new("other.rhai", "fn len(x) { print(type_of(x)); }");
    assert_eq!(started(&[caller, other]).unwrap().0.take_printed()[0].text, "array");
    let twice = format!("{FIELDS} fn twice() {{ this *= 2; this }}");
    assert_eq!(
        printed("print([game.rows.len.twice(), game.rows.len().twice()]);", &twice),
        ["[2, 2]"]
    );
    let far = format!("{}game.a.len(); print(type_of(game.a));", " ".repeat(70_000));
    assert_eq!(printed(&far, FIELDS), ["array"]);
}

#[test]
fn an_item_that_a_method_removes_stays_removed() {
    let more = format!("{FIELDS} fn leave(game) {{ game.a.remove(0); }}");
    let body = "game.a = [#{ x: 1 }, #{ x: 2 }]; game.a[0].leave(game); print(game.a);";
    assert_eq!(printed(body, &more), ["[#{x: 2}]"]);
}

#[test]
fn the_limits_of_the_game_hold_for_single_items() {
    for (body, message) in [
        ("let a = []; a.pad(100000, 0); game.a = a; game.a.push(1);", "at most 100000 items"),
        ("let a = 0; for i in 0..14 { a = [a]; } game.rows[0].push(a);", "at most 16 deep"),
        ("game.a.push(|| 1);", "can be kept"),
    ] {
        let script = source(&format!("fn on_start(game) {{ {body} }} {FIELDS}"));
        assert!(started(&[script]).err().unwrap().message.contains(message), "{body}");
    }
}

#[test]
fn a_change_in_place_is_blamed_on_its_line() {
    let script = format!("{FIELDS} fn on_start(game) {{\ngame.home.path.push(1); }}");
    let (_, game) = started(&[source(&script)]).unwrap();
    let (home, _) = game.things.iter().next().unwrap();
    let cause = game.causes.of(&Subject::Thing(home)).unwrap();
    assert_eq!((cause.line, &*cause.field), (2, "path"));
}
