//! Whole numbers serve as decimals, and `??` stands in for a key that is missing.

use lifelab::base::Source;
use lifelab::game::{Drawing, Screen, Widget};

use super::{printed, source, started};

#[test]
fn every_function_of_the_library_that_takes_decimals_takes_whole_numbers() {
    let mut tried = 0;
    for (name, count) in &*lifelab::check::environment().built_in {
        let call = |values: &[&str]| match name.strip_prefix("get$") {
            Some(property) => format!("let x = {}; x.{property}", values[0]),
            None => format!("{name}({})", values[..*count].join(", ")),
        };
        let is_named =
            name.trim_start_matches("get$").chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_named
            || !(1..=2).contains(count)
            || ["to_string", "to_debug", "print", "debug", "exit"].contains(&&**name)
        {
            continue;
        }
        let with_decimals = call(&["1.0", "2.0"]);
        if started(&[source(&format!("{with_decimals};"))]).is_ok() {
            for values in [["1", "2"], ["1", "2.0"], ["1.0", "2"]] {
                let (whole, decimal) = (call(&values), &with_decimals);
                let body = format!(
                    "let a = {{ {whole} }}; let b = {{ {decimal} }};
                    print(a == b || `${{a}}` == `${{b}}`);"
                );
                assert_eq!(printed(&body, ""), ["true"], "{whole}");
            }
            tried += 1;
        }
    }
    assert!(tried > 35, "{tried}");
}

#[test]
fn whole_numbers_and_decimals_mix() {
    let body =
        "let n = 9; print([sqrt(n), n.sqrt(), 4 ** 0.5, n]); print([1, 4].map(Fn(\"sqrt\")));
        for x in range(0, 1, 0.5) { print(x); }";
    assert_eq!(printed(body, ""), ["[3.0, 3.0, 2.0, 9]", "[1.0, 2.0]", "0.0", "0.5"]);
    let wrong = started(&[source("sqrt(\"9\");")]).err().unwrap();
    assert!(wrong.message.contains("does not work with these values"), "{wrong}");
}

#[test]
fn a_function_that_a_script_has_for_whole_numbers_stays_its_own() {
    let own = Source::new("other.rhai", "fn log(n) { print(`logged ${n}`); }");
    let (program, _) = started(&[source("log(3);"), own]).unwrap();
    assert_eq!(program.take_printed()[0].text, "logged 3");
}

#[test]
fn bars_take_decimals() {
    let draw = "fn draw(game, view) {
        view.bar(\"p\", 0.1, 1, \"red\"); view.thing(#{ x: 0, y: 0 }, #{ bar: [1, 2.5] }); }";
    let (program, game) = started(&[source(draw)]).unwrap();
    let view = program.draw(&game, Screen::default()).unwrap();
    assert!(matches!(view.widgets[0], Widget::Bar { value: 0.1, max: 1.0, .. }));
    assert!(matches!(view.drawings[0], Drawing::Thing { bar: Some((1.0, 2.5)), .. }));
}

#[test]
fn a_missing_key_gives_what_stands_after_the_question_marks() {
    for map in ["#{ a: 1, inner: #{ a: 2 } }", "game.thing(#{ a: 1, inner: #{ a: 2 } })"] {
        let made = format!("let m = {map}; let k = \"b\";");
        let found =
            "print([m[k] ?? 7, m[\"a\"] ?? 7, m.b ?? m[k] ?? 8, m.inner[k + k] ?? 9, k in m]);";
        assert_eq!(printed(&format!("{made} {found}"), ""), ["[7, 1, 8, 9, false]"]);
        for wrong in ["m[k]", "m[m[k]] ?? 1", "m[k].a ?? 1", "() ?? m[k]", "get_b(m) ?? 1"] {
            let script = format!("fn get_b(m) {{ m.b }} fn on_start(game) {{ {made} {wrong}; }}");
            let error = started(&[source(&script)]).err().expect(wrong);
            assert!(error.message.contains("no field `b`"), "{wrong}: {error}");
        }
    }
}
