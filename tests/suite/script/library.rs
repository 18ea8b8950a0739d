//! Where the host's Rhai gives what a reader expects, and plain Rhai would not.

use lifelab::automaton::{Neighbourhood, Rule};
use lifelab::base::Source;
use lifelab::script::ScriptRule;

#[track_caller]
fn check(code: &str, expected: &str) {
    let text = format!(
        r#"const NAMES = ["clear", "len", "fire", "clear"];
        fn fire(text) {{ text.len() == 3 }}
        fn digits(all, last) {{ 10 * all + last }}
        fn next_cell(cell, around) {{ print({{ {code} }}); cell }}"#
    );
    let rule = ScriptRule::load(&Source::new("rule.rhai", text)).unwrap();
    rule.next(Neighbourhood::default()).unwrap();
    assert_eq!(rule.take_printed()[0].text, expected);
}

#[test]
fn a_text_is_found_in_a_list_even_if_a_function_has_its_name() {
    check(r#"["clear", "len", "fire", "trim"].map(|name| NAMES.index_of(name))"#, "[0, 1, 2, -1]");
    check(r#"[1, -1, 4, -9].map(|start| NAMES.index_of("clear", start))"#, "[3, 3, -1, 0]");
}

#[test]
fn a_text_that_is_not_in_the_list_can_name_a_function_of_the_script() {
    check(r#"["four", "two"].index_of("fire")"#, "1");
}

#[test]
fn reduce_gives_a_named_function_the_result_before_the_item() {
    check("[1, 2, 3].reduce(digits, 0)", "123");
    check(r#"[1, 2, 3].reduce_rev(Fn("digits"), 4)"#, "4321");
    check("[5, 6].reduce_rev(|all, item, i| `${all}${item}${i}`)", "6150");
    check("[5, 6].reduce(|sum| sum + this, 0)", "11");
}

#[test]
fn a_comparison_reads_its_left_side_first() {
    check("let x = 1; let next = || { x += 1; x }; x < next.call()", "true");
}

#[test]
fn the_variable_of_a_loop_over_a_constant_can_change() {
    check("let f = || NAMES; let n = 0; for name in NAMES { name = 2; n += name; } n", "8");
}
