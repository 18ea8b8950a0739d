//! No script hangs, crashes or leaves the app, and honest ones have room.

use std::time::Duration;

use lifelab::base::{Diagnostic, Source};
use lifelab::check::{self, Plan};
use lifelab::game::{BotQuestion, Data, Input};
use lifelab::script::{Program, Stage, with_time_limit};

use super::runaways::{HELPERS, IN_THE_HOST, IN_THE_LANGUAGE, Runaway, SLOW, unpriced};
use super::{played, printed, source, started};

#[track_caller]
fn assert_ends(problem: Option<Diagnostic>, (script, message): Runaway) {
    let problem = problem.unwrap_or_else(|| panic!("no error: {script}"));
    assert!(problem.message.contains(message), "{script}\n{problem}");
    assert_eq!((problem.file.as_str(), problem.line), ("game.rhai", 2), "{script}\n{problem}");
}

fn in_hook(script: &str) -> Option<Diagnostic> {
    started(&[source(&format!("fn on_start(game) {{\n{script}\n}}\n{HELPERS}"))]).err()
}

#[test]
fn runaways_in_a_hook_end_at_their_line() {
    for runaway in IN_THE_LANGUAGE {
        assert_ends(in_hook(runaway.0), *runaway);
    }
}

#[test]
fn the_functions_of_the_host_count_too() {
    for runaway in IN_THE_HOST {
        assert_ends(in_hook(runaway.0), *runaway);
    }
}

#[test]
fn runaways_in_a_rule_end() {
    for (script, _) in IN_THE_LANGUAGE.iter().chain(SLOW) {
        let rule = format!("fn next_cell(cell, around) {{\n{script}\n\"dead\" }}\n{HELPERS}");
        let problem = played(source(&rule)).unwrap_err();
        assert!(problem.file == "game.rhai" && problem.line > 1, "{script}\n{problem}");
    }
}

#[test]
fn top_levels_checks_and_bots_are_watched_alike() {
    let (program, game) = started(&[]).unwrap();
    let question = BotQuestion { bot: "game".into(), facts: Data::Null, seed: 1 };
    for runaway in [
        ("loop { print(1); }", "this loop ran too long"),
        ("let s = \"x\"; loop { s += s; }", "text grew too long"),
        ("let f = || 0; loop { let g = f; f = || g; }", "too deep"),
    ] {
        let script = runaway.0;
        assert_ends(started(&[source(&format!("\n{script}"))]).err(), runaway);
        let bot = source(&format!("fn choose(game, facts) {{\n{script}\n}}"));
        assert_ends(program.ask(&bot, &game, &question).err(), runaway);
        let checks = source(&format!("check(\"it\", || {{\n{script}\n}});"));
        let results = check::run(
            &program,
            &checks,
            Plan { seed: 1, only: None, shrinks: true, records_calls: true, fails_fast: false },
        );
        assert_ends(results.unwrap().remove(0).failure.unwrap().problem, runaway);
    }
}

#[test]
fn the_loop_is_blamed_and_not_its_helper() {
    let helper = Source::new("helper.rhai", "fn busy() { for i in 0..20 { print(i); } }");
    let problem = started(&[source("fn on_start(game) {\nloop { busy(); }\n}"), helper]).err();
    assert_ends(problem, ("", "this loop ran too long"));
}

#[test]
fn calls_are_counted_across_files_and_hooks() {
    let other = Source::new("other.rhai", "fn pong(n) { ping(n) }");
    let problem =
        started(&[source("fn ping(n) {\npong(n) }\nfn on_start(game) { ping(0); }"), other]);
    assert!(problem.err().unwrap().message.contains("call each other too deeply"));
    let problem = started(&[source(
        "fn on_turn(game) {\ngame.next_turn(); }\nfn on_start(game) { game.next_turn(); }",
    )]);
    assert_ends(problem.err(), ("", "call each other too deeply"));
}

#[test]
fn huge_and_deep_files_are_refused() {
    let deep = "nested too deeply";
    let variables: String = (0..5_000).map(|number| format!("let v{number};")).collect();
    let functions: String = (0..5_000).map(|number| format!("fn f{number}() {{}}")).collect();
    for (script, message) in [
        ("// padding\n".repeat(100_000), "too long for a script"),
        (variables, "too many variables"),
        (functions, "too many functions"),
        ("(".repeat(50_000), deep),
        ("[".repeat(50_000), deep),
        ("{".repeat(50_000), deep),
        ("-!".repeat(50_000), deep),
        ("#{a:".repeat(40_000), deep),
        ("|| ".repeat(50_000), deep),
        ("`${".repeat(50_000), deep),
        (format!("1{}", "+1".repeat(50_000)), deep),
        (format!("a{}", ".b".repeat(50_000)), deep),
        (format!("a{}", "[0]".repeat(50_000)), deep),
        (format!("a{}", ".f()".repeat(40_000)), deep),
        (format!("a{}", "[0].b".repeat(30_000)), deep),
        ("if a {} else ".repeat(10_000), deep),
    ] {
        let start: String = script.chars().take(20).collect();
        let problem = started(&[source(&script)]).err().expect(&start);
        assert!(problem.message.contains(message), "{start}: {}", problem.message);
        assert_eq!(
            lifelab::analysis::lint(&[source(&script)], &lifelab::check::environment()),
            [problem]
        );
    }
}

#[test]
fn honest_clumsy_code_has_room() {
    let scanner = "let rows = []; for y in 0..21 { let row = []; row.pad(31, 1); rows.push(row); }
        let sum = 0;
        for y in 0..21 { for x in 0..31 { for dy in -1..3 { for dx in -1..3 {
            sum += at(rows, x + dx, y + dy);
        } } } }
        print(sum);";
    let at =
        "fn at(rows, x, y) { if x < 0 || y < 0 || x > 30 || y > 20 { 0 } else { rows[y][x] } }";
    assert_eq!(printed(scanner, at), ["9600"]);
    let depth = "fn depth(n) { if n > 0 { for i in 0..1 { return 1 + depth(n - 1); } } 0 }";
    assert_eq!(printed("print(depth(98));", depth), ["98"]);
    let pushes = "let a = []; for i in 0..90000 { a.push(#{ x: i }); } print(a.len());";
    assert_eq!(printed(pushes, ""), ["90000"]);
    let condition = (0..40).map(|n| format!("x == {n}")).collect::<Vec<_>>().join(" || ");
    assert_eq!(printed(&format!("let x = 39; print({condition});"), ""), ["true"]);
    let closures = "let n = 0; for i in 0..2000 { let is_it = |x| x == i; n += [5, 6].filter(|x| is_it.call(x)).len(); } print(n);";
    assert_eq!(printed(closures, ""), ["2"]);
    let nested = "let a = []; for i in 0..60 { a = [#{ a: a }]; if i == 29 { break; } } let b = [a]; print(b.pop() == a);";
    assert_eq!(printed(nested, ""), ["true"]);
}

#[test]
fn the_replaced_functions_work_as_before() {
    for (script, result) in [
        ("let a = [3, 1.5, 2]; a.sort(); print(a);", "[1.5, 2, 3]"),
        ("let a = [\"b\", \"a\"]; print(a.order() + a.order_desc());", r#"["a", "b", "b", "a"]"#),
        ("let a = [21, 12, 11, 22]; a.sort(|x, y| x / 10 - y / 10); print(a);", "[12, 11, 21, 22]"),
        ("let a = [21, 12, 11, 22]; a.sort(|x, y| x / 10 < y / 10); print(a);", "[12, 11, 21, 22]"),
        ("let a = []; a.pad(50, 1); a.sort(|x, y| game.random(-1, 1)); print(a.len());", "50"),
        ("let a = [1, 2, 3]; let gone = a.retain(|x| x != 2); print([a, gone]);", "[[1, 3], [2]]"),
        (
            "let a = [1, 2, 3]; let gone = a.drain(|x, i| i == 0); print([a, gone]);",
            "[[2, 3], [1]]",
        ),
        ("let s = \"ä\"; s.pad(4, \"xy\"); s.replace('x', \"--\"); print(s);", "ä--y--"),
        ("print(`${[1, \"a\", #{ b: () }]}`);", "[1, \"a\", #{b: ()}]"),
        ("let a = [1, 1, \"a\", \"a\", 1]; a.dedup(); print(a);", r#"[1, "a", 1]"#),
        (
            "let a = [[1], #{ b: 2 }, 3.0]; print([[1] in a, a.index_of(#{ b: 2 }), a.index_of(3), a.index_of(4)]);",
            "[true, 1, 2, -1]",
        ),
        (
            "print([[1, [2]] == [1, [2]], [1] == [1, 2], [1] != [2], [4, 5].index_of(|x| x == 5)]);",
            "[true, false, true, 1]",
        ),
        ("print(#{ a: [1] }.to_json());", r#"{"a":[1]}"#),
    ] {
        assert_eq!(printed(script, ""), [result], "{script}");
    }
}

const TOO_SLOW: &str = "too many seconds";

#[test]
fn work_that_has_no_price_ends_by_the_clock() {
    for script in unpriced(20_000) {
        let program = Program::load(&[source(&script)], Stage::default()).unwrap();
        let mut game = program.new_game(1).unwrap();
        let start = || program.start(&mut game).err();
        assert_ends(with_time_limit(Duration::from_millis(20), start), ("", TOO_SLOW));
    }
}

#[test]
fn the_clock_stops_hooks_rules_bots_and_checks_for_good() {
    let busy = "try { for i in 0..1000 { i; } } catch { }";
    let script = format!(
        "fn on_click(game, x, y) {{ game.energy = 1;\n{busy} }} fn on_key(game, key) {{ game.evolve(); }}
        fn next_cell(cell, around) {{ {busy} cell }}"
    );
    let (program, mut game) = started(&[source(&script)]).unwrap();
    with_time_limit(Duration::ZERO, || {
        for input in [Input::Click(0, 0), Input::Key("a".into())] {
            assert_ends(program.apply(&mut game, &input).err(), ("", TOO_SLOW));
        }
        let question = BotQuestion { bot: "game".into(), facts: Data::Null, seed: 1 };
        let bot = source(&format!("fn choose(game, facts) {{\n{busy} }}"));
        assert_ends(program.ask(&bot, &game, &question).err(), ("", TOO_SLOW));

        let checks = source(&format!("check(\"a\", || {{\n{busy} }}); check(\"b\", || 1);"));
        let plan =
            Plan { seed: 1, only: None, shrinks: true, records_calls: true, fails_fast: false };
        let results = check::run(&program, &checks, plan).unwrap();
        let [first, second] = [0, 1].map(|at| results[at].failure.clone().unwrap());
        assert_ends(first.problem, ("", TOO_SLOW));
        assert!(first.ran_away && second.message.contains("did not run"), "{second:?}");
    });
    assert_eq!(game.energy, 0);
    program.apply(&mut game, &Input::Key("a".into())).unwrap();
}

#[test]
fn a_generation_costs_the_same_whether_or_not_the_rule_has_answered_before() {
    let rule = "fn next_cell(cell, around) { for i in 0..20 { [i].map(|x| x + i); } around.north }
        fn states() { [\"a\", \"b\", \"c\"] }
        fn cost(game, depth) {
            if depth > 0 { return cost(game, depth - 1); }
            let before = operations_left(); game.evolve(1); before - operations_left()
        }";
    let body = "game.fill(\"b\", 0.3); game.fill(\"c\", 0.3); let same = game.copy();
        print(cost(game, 98)); print(cost(same, 0));";
    let costs = printed(body, rule);
    assert_eq!(costs[0], costs[1]);
}
