//! A script's circuit gives the answers that Rhai gives, and none where Rhai fails.

use std::cell::Cell;
use std::rc::Rc;

use lifelab::automaton::{Answer, Circuit, Edge, Neighbourhood, Rule, RuleError, State, Tuning};
use lifelab::script::{ScriptRule, Source};

use super::oracle::{Dice, plain_step, universe_of};
use super::random_calls::random_call;
use super::random_rules::random_rule;
use super::rules::{cases, completed};

fn load(text: &str) -> Rc<ScriptRule> {
    let source = Source::new("rule.rhai", completed(text));
    Rc::new(ScriptRule::load(&source).unwrap_or_else(|problem| panic!("{problem}\n{text}")))
}

fn with_body(body: &str) -> String {
    format!("fn next_cell(cell, around) {{\n{body}\n}}")
}

/// Some have few different states, as a settled board does.
fn neighbourhoods(count: usize, states: usize) -> impl Iterator<Item = Neighbourhood> {
    let mut dice = Dice(7);
    (0..count).map(move |i| {
        let (first, variety) = (dice.below(states), [states, states, 3, 2][i % 4]);
        let mut state = || ((first + dice.below(variety)) % states) as State;
        Neighbourhood { cell: state(), around: std::array::from_fn(|_| state()) }
    })
}

/// Of some neighbourhoods, how many Rhai answers and how many of those the circuit does.
#[track_caller]
fn compare(text: &str, count: usize) -> (usize, usize) {
    let rule = load(text);
    let circuit = rule.circuit();
    let (mut by_rhai, mut by_circuit) = (0, 0);
    for neighbourhood in neighbourhoods(count, rule.state_count()) {
        let expected = rule.next(neighbourhood).map(|answer| answer.state);
        by_rhai += usize::from(expected.is_ok());
        if let Some(state) = circuit.as_ref().and_then(|circuit| circuit.get(neighbourhood)) {
            assert_eq!(Ok(state), expected, "{neighbourhood:?}\n{text}");
            by_circuit += 1;
        }
    }
    (by_rhai, by_circuit)
}

#[track_caller]
fn assert_whole(text: &str) {
    let (by_rhai, by_circuit) = compare(text, 300);
    assert!(by_rhai > 0 && by_circuit == by_rhai, "{by_circuit} of {by_rhai}\n{text}");
}

#[test]
fn the_usual_ways_to_read_all_directions_need_no_more_questions() {
    assert!(cases().len() >= 30);
    for (name, text) in cases() {
        assert_eq!(compare(&text, 600), (600, 600), "{name}");
    }
}

#[test]
fn boards_follow_a_circuit_at_every_size_and_edge() {
    for (i, (name, text)) in cases().into_iter().enumerate() {
        let (rule, edge) = (load(&text), [Edge::Torus, Edge::Box][i / 4 % 2]);
        let size = [(63, 9), (64, 9), (65, 9), (1, 400)][i % 4];
        let mut grid = Dice(i as u64).soup(size, edge, rule.state_count(), 80);
        // Empty rows take a short cut.
        grid.cells_mut()[..size.0 * 4].fill(0);
        let tuning = Tuning { vectors: i % 3 == 0, ..Tuning::default() };
        let mut universe = universe_of(rule.clone(), &grid, tuning);
        for _ in 0..2 {
            plain_step(&*rule, &mut grid);
            universe.step(1).unwrap();
            assert!(universe.cells().eq(grid.occupied()), "{name}");
        }
    }
}

#[test]
fn each_part_of_the_language_is_followed() {
    let bodies = [
        r#"let i = 0; while i < 8 && ring(around)[i] != "c" { i += 1; } NAMES[i % 6]"#,
        r#"let n = number(around.east); loop { if n < 2 { break NAMES[n]; } n -= 2; }"#,
        r#"let n = 0; do { n += 1; if n == around.b { continue; } } until n >= around.c; NAMES[n % 6]"#,
        r#"let n = 0; do { n += 2; } while n < around.total; NAMES[n % 6]"#,
        r#"for s in ring(around) { if s == "a" { continue; } if s > cell { return s; } } cell"#,
        r#"let n = 0; for i in range(0, around.total, 3) { n += i; } NAMES[n % 6]"#,
        r#"let last = cell; for letter in around.north + around.west { last = `${letter}`; } last"#,
        r#"switch [cell, around.north] { ["a", "b"] => "c", ["b", "b"] if around.c > 0 => "d", _ => cell }"#,
        r#"switch around.b { 1 if cell == "a" => "b", 1 | 2 if cell > "b" => "d", 0..900 if cell < "d" => "c", _ => "e" }"#,
        r#"let n = 0; let add = |s| n += number(s); add.call(cell); add.call(around.west); NAMES[n % 6]"#,
        r#"let all = ring(around); NAMES[all.filter(|s, i| s == all[7 - i]).len() % 6]"#,
        r#"ring(around).find(|s| s > "d") ?? cell"#,
        r#"if ring(around).all(|s| s != "a") || ring(around).some(|s| s == cell) { "b" } else { "c" }"#,
        r#"let all = ring(around); let gone = all.retain(|s| s != cell); NAMES[(gone.len + 2 * all.len()) % 6]"#,
        r#"let all = ring(around); all.reverse(); all.dedup(); all.shift(); all.pop() ?? "a""#,
        r#"let all = [cell] + ring(around).extract(2, 3); all += around.west; all.append([cell]); all.get(around.b) ?? "f""#,
        r#"let order = NAMES; order.sort(|x, y| around[y] - around[x]); order[0]"#,
        r#"ring(around).order_desc()[2]"#,
        r#"let x = around.b; let f = || { x += 1; x }; if x < f.call() { "a" } else { "b" }"#,
        r#"let x = around.a.to_float() / around.b; if [x] == [0.5] { "a" } else { "b" }"#,
        r#"let all = [0.1 + 0.2, 0.3]; let order = [0, 1]; order.sort(|x, y| all[x] - all[y]); NAMES[order[0]]"#,
        r#"let f = |s| NAMES.index_of(s); let last = ""; for s in NAMES { s = cell; last = s; } last"#,
        r#"NAMES[["clear", "ring", "len"].index_of(["ring", "clear", "trim"][around.b % 3])]"#,
        r#"NAMES[[3, 1, 2].get(-around.total) ?? 0]"#,
        r#"if around.b * 1.0 == 0.0 / 0.0 { "b" } else { "c" }"#,
        r#"ring(around).filter(|s| s != cell).extract(0..=2).order(|x, y| x > y).pop() ?? cell"#,
        r#"let found = [#{ s: "b" }, #{ s: "c" }].find(|m| m.s == around.north); if found == () { cell } else { found.s }"#,
        r#"let found = [["b"], ["c"]].find(|all| all[0] == around.north); if type_of(found) == "array" { "f" } else { found?[0] ?? "e" }"#,
        r#"let all = ring(around); all.insert(0, all.pop()); all.remove(around.b); all.truncate(5); if all == [cell] + all.extract(1) { "a" } else { all[-1] }"#,
        r#"let word = ""; for s in ring(around) { word += number(s); } #{ "00000000": "b", "11111111": "c" }.get(word) ?? NAMES[word.index_of("12") % 6]"#,
        r#"let word = ring(around).reduce(|all, s| all + s, ""); if word.starts_with(cell) || word.ends_with("ab") { `${word[3]}` } else { "a" }"#,
        r#"let m = #{ a: [cell] }; m.set(around.north, [around.east]); m.a.push("b"); m.values()[-1][0]"#,
        r#"let m = #{ a: 1, c: 2 }; m[cell] = 3; m.remove(around.south); NAMES[m.len()]"#,
        r#"let grid = [[0, 1], [2, 3]]; grid[around.b % 2][around.c % 2] += 2; NAMES[grid[1][0] + grid[0][1] % 2]"#,
        r#"try { return NAMES[around.b % 6]; } catch { } cell"#,
        r#"if around.b in 1..3 && cell !in ["a", "b"] && "a" in around.north { "f" } else { cell }"#,
        r#"let name = around.north; name.make_upper(); if name.len == 1 && name[0] == 'B' { "a" } else { cell }"#,
        r#"NAMES[Fn("number").call(around.north) ** 2 % 6]"#,
        r#"let h = 1; for s in ring(around) { h = h * 17 - number(s); if s == cell { h ^= 255; } } NAMES[max(-h, 3 - h / 9).abs() % 5]"#,
        r#"let h = 0; for s in ring(around) { h = h << 3 | number(s); } if (h & 4095) > (h >> 12) { "b" } else { "c" }"#,
    ];
    for body in bodies {
        assert_whole(&with_body(body));
    }
    assert_whole(
        r#"fn sum(n) { if n <= 0 { 0 } else { n + sum(n - 1) } }
        fn bump(by) { this += by; }
        fn digits(all, last) { 2 * all + last }
        fn next_cell(cell, around) { let n = sum(around.b) + [1, around.a].reduce(digits, 0); n.bump(around.ring()[3].number()); NAMES[n % 6] }"#,
    );
}

#[test]
fn a_circuit_has_no_answer_where_the_script_fails() {
    let bodies = [
        r#"NAMES[6 / around.b - 1]"#,
        r#"NAMES[around.total]"#,
        r#"NAMES[1 - around.total]"#,
        r#"if around.north == "b" { "nonsense" } else { cell }"#,
        r#"if around.north != "b" { cell }"#,
        r#"if around.north == "b" && around.east == 1 { "c" } else { cell }"#,
        r#"if around.north == "b" { around.nort } else { cell }"#,
        r#"if around.north == "b" { throw "no"; } cell"#,
        r#"if around.north == "b" { loop {} } cell"#,
        r#"if around.north == "b" { let n = 0; while n < 5000 { n += 1; } } cell"#,
        r#"if around.north == "b" { for i in 0..100000 {} } cell"#,
        r#"if around.north == "b" { let text = "x"; loop { text += text; } } cell"#,
        r#"if around.north == "b" { let all = [cell]; loop { all = [all, all]; } } cell"#,
        r#"[#{ a: 1 }].find(|m| around.b > 0).a; cell"#,
        r#"if around.north == "b" { next_cell(cell, around) } else { cell }"#,
        r#"let unused = 9223372036854775806 + around.b; cell"#,
        r#"let truth = if around.b > 1 { 1 } else { true }; if truth { cell } else { "b" }"#,
        r#"let m = #{ a: "b", b: "c" }; m[around.north]"#,
        r#"let m = #{ a: 1, b: 1 }; m[around.north] += 1; cell"#,
        r#"const ALL = [cell]; if around.b > 1 { ALL.push("a"); } cell"#,
        r#"const ALL = ["a"]; if around.b > 1 { ALL.sort(); } cell"#,
        r#"let all = [1]; if around.b > 1 { all.retain(|n| n == all[0]); } cell"#,
        r#"if around.b > 1 { around.b = 0; } cell"#,
        r#"if around.b > 1 { let f = Fn("no good"); } cell"#,
        r#"if around.b > 1 { [].reduce(0, |a, b| a); } cell"#,
        r#"const A = 1; if around.b > 1 { A.one(); } cell } fn one() { this = 1;"#,
        r#"let all = [cell]; if around.b > 1 { all.append("a"); } cell"#,
        r#"let all = []; if around.b > 1 { all.drain(|n| all.pop() == n); } cell"#,
    ];
    for body in bodies {
        let (by_rhai, by_circuit) = compare(&with_body(body), 300);
        assert!(
            (1..300).contains(&by_rhai) && by_circuit == by_rhai,
            "{by_circuit} of {by_rhai}: {body}"
        );
    }
}

#[test]
fn what_a_circuit_cannot_follow_is_left_to_rhai() {
    let bodies = [
        r#"if around.north == "b" { try { throw; } catch { return "c"; } } cell"#,
        r#"if around.north == "b" && operations_left() > 0 { "c" } else { cell }"#,
        r#"if around.north == "b" { exit("c") } else { cell }"#,
        r#"if around.north == "b" { NAMES[["a", "b"].index_of("number")] } else { cell }"#,
        r#"let all = ["a", "b", "c"]; if around.north == "b" { all.insert(-1, cell); } all[2]"#,
        r#"let n = 0; if around.north == "b" { [0, 1, 2, 3].sort(|x, y| { n = (n + 1) % 6; x - y }); } NAMES[n]"#,
        r#"let word = ring(around).reduce(|all, s| all + s, ""); NAMES[[cell].index_of(word.sub_string(0, 0) + "number")]"#,
        r#"let n = 0; if around.north == "b" { n.tag = 2; } NAMES[n.tag]"#,
        r#"let all = [cell]; if around.north == "b" { push(all, "c"); } all[-1]"#,
        r#"if around.north == "b" { let f = { let n = 1; || n }; let m = 2; NAMES[f.call()] } else { cell }"#,
        r#"if around.north == "b" { NAMES[ring(around).reduce(|all, s| all + s, "").split("cc").len() % 6] } else { cell }"#,
        r#"let n = 0; if around.north == "b" { [3, 1, 2, 0].sort(|a, b| { n += 1; a - b }); } NAMES[n % 6]"#,
        r#"let all = [0, 1, 2]; if around.north == "b" { all.sort(|a, b| (b - a) % 2); } NAMES[all[0]]"#,
    ];
    for body in bodies {
        let (by_rhai, by_circuit) = compare(&with_body(body), 200);
        assert!(by_rhai == 200 && by_circuit < 200, "{by_circuit} of {by_rhai}: {body}");
    }
}

#[test]
fn a_survey_that_would_fill_the_memory_gives_up() {
    let body = r#"let text = ""; text.pad(980, "x");
        text = text + around.north + around.south + around.east + around.west;
        for i in 0..1900 { let longer = text + i; }
        cell"#;
    assert!(load(&with_body(body)).circuit().is_none());
}

#[test]
fn a_rare_print_or_error_still_shows_on_a_large_board() {
    let script = |rare: &str| {
        load(&with_body(&format!(
            "let n = ring(around).filter(|s| s == cell).len();\nif n == 8 && cell == \"f\" {{ {rare} }}\nNAMES[n % 6]"
        )))
    };
    let mut grid = Dice(3).soup((64, 64), Edge::Torus, 6, 80);
    (0..9).for_each(|i| grid.set(50 + i % 3, 60 + i / 3, 5));

    let rule = script("print(\"all alike\");");
    universe_of(rule.clone(), &grid, Tuning::default()).step(1).unwrap();
    let printed: Vec<_> = rule.take_printed().into_iter().map(|line| line.text).collect();
    assert_eq!(printed, ["all alike"]);

    let mut universe = universe_of(script("n / 0;"), &grid, Tuning::default());
    let error = universe.step(1).unwrap_err().to_string();
    assert!(error.contains("rule.rhai:21") && universe.cells().eq(grid.occupied()), "{error}");
}

/// Counts the questions to the first script, and gives the circuit of the second.
struct Watched {
    scripts: [Rc<ScriptRule>; 2],
    questions: Cell<usize>,
}

impl Rule for Watched {
    fn state_count(&self) -> usize {
        self.scripts[0].state_count()
    }

    fn next(&self, neighbourhood: Neighbourhood) -> Result<Answer, RuleError> {
        self.questions.set(self.questions.get() + 1);
        self.scripts[0].next(neighbourhood)
    }

    fn circuit(&self) -> Option<Circuit> {
        self.scripts[1].circuit()
    }
}

fn watched(names: [&str; 2]) -> Rc<Watched> {
    let script = |name: &str| load(&cases()[name]);
    Rc::new(Watched { scripts: names.map(script), questions: Cell::new(0) })
}

#[test]
fn a_circuit_that_disagrees_with_its_rule_is_not_used() {
    let rule = watched(["count_in_a_loop", "weighted_sum"]);
    let mut grid = Dice(6).soup((20, 20), Edge::Torus, 6, 80);
    let mut universe = universe_of(rule.clone(), &grid, Tuning::default());
    plain_step(&*rule, &mut grid);
    universe.step(1).unwrap();
    assert!(universe.cells().eq(grid.occupied()));
}

#[test]
fn a_large_board_asks_rhai_only_at_first() {
    // Large enough for threads.
    let grid = Dice(4).soup((64 * 64, 6), Edge::Torus, 6, 80);
    for name in ["count_in_a_loop", "majority_by_counts"] {
        let rule = watched([name; 2]);
        let [threaded, alone] = [true, false].map(|threads| {
            let mut universe =
                universe_of(rule.clone(), &grid, Tuning { threads, ..Tuning::default() });
            universe.step(2).unwrap();
            assert_eq!(rule.questions.take(), 64, "{name}");
            universe
        });
        assert!(threaded.cells().eq(alone.cells()), "{name}");
    }
}

#[test]
fn many_states_get_a_circuit_too() {
    for count in [16, 256] {
        let text = format!(
            "const NAMES = {{ let all = []; for i in 0..{count} {{ all.push(`s${{i}}`); }} all }};
            fn states() {{ NAMES }}
            fn next_cell(cell, around) {{ if around.total > 7 {{ NAMES[-1] }} else if around.north == \"s1\" {{ \"s2\" }} else {{ cell }} }}"
        );
        let rule = load(&text);
        assert!(rule.circuit().is_some());
        let mut grid = Dice(5).soup((70, 40), Edge::Torus, count, 95);
        let mut universe = universe_of(rule.clone(), &grid, Tuning::default());
        plain_step(&*rule, &mut grid);
        universe.step(1).unwrap();
        assert!(universe.cells().eq(grid.occupied()), "{count}");
    }
}

/// Returns the shares of all neighbourhoods that Rhai and the circuits answer.
/// `LIFELAB_RANDOM_SCRIPTS=20000` tries more scripts.
fn compare_random(script: fn(u64) -> String, usual_count: u64) -> (f64, f64) {
    const EACH: usize = 30;
    let count =
        std::env::var("LIFELAB_RANDOM_SCRIPTS").map_or(usual_count, |it| it.parse().unwrap());
    let counts = (0..count).map(|seed| compare(&script(seed), EACH));
    let (by_rhai, by_circuit) = counts.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let share = |answers: usize| answers as f64 / (count as f64 * EACH as f64);
    (share(by_rhai), share(by_circuit))
}

#[test]
fn random_rules_agree_with_rhai() {
    let (by_rhai, by_circuit) = compare_random(random_rule, 60);
    assert!(by_rhai > 0.25 && by_circuit > by_rhai * 0.75, "{by_circuit} of {by_rhai}");
}

#[test]
fn random_calls_of_the_library_agree_with_rhai() {
    let (by_rhai, by_circuit) = compare_random(random_call, 200);
    assert!(by_rhai > 0.1 && by_circuit > by_rhai * 0.5, "{by_circuit} of {by_rhai}");
}
