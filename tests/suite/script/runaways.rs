//! Scripts that try not to end, shared with the benchmark that times them.

/// One line of Rhai, which may call these helpers, and a part of the message that must end it.
pub type Runaway = (&'static str, &'static str);

pub const HELPERS: &str = "fn fields() { #{ all: [], table: #{} } }
fn long_text() { let s = \"\"; s.pad(400000, 'x'); s }";

const TOO_LONG: &str = "too long";
const MEMORY: &str = "too much memory";
const TEXT: &str = "text grew too long";
const NESTED: &str = "too deep inside each other";
const STOPPED: &str = "The watchdog stopped";

/// These need no game.
pub const IN_THE_LANGUAGE: &[Runaway] = &[
    ("loop {}", "this loop ran too long"),
    ("loop { try { loop {} } catch { } }", "this loop ran too long"),
    ("loop { print(\"again and again\"); }", "this loop ran too long"),
    ("let a = [3, 2, 1]; a.sort(|x, y| { loop {} });", "this loop ran too long"),
    ("let f = |g| call(g, g); call(f, f);", "call each other too deeply"),
    ("let m = #{}; m.f = || m.x = 1; m.f();", "closure"),
    ("sleep(3);", "cannot sleep"),
    ("sleep(3.0);", "cannot sleep"),
    ("import \"/etc/hostname\" as secret;", "no `import`"),
    ("eval(\"loop {}\");", "no `eval`"),
    ("parse_json(\"{}\");", "no `parse_json`"),
    ("blob(9000000000);", "no function `blob`"),
    ("\"x\".to_blob();", "no `to_blob`"),
    ("let a = []; a.pad(9000000000, 0);", MEMORY),
    ("let a = [1]; loop { a += a; }", MEMORY),
    ("let m = #{}; loop { m = #{ a: m, b: m }; }", MEMORY),
    ("let a = []; a.pad(100000, 0); loop { let b = a; }", TOO_LONG),
    ("let a = []; a.pad(500000, 0); loop { a.insert(0, 1); }", TOO_LONG),
    ("let s = \"\"; s.pad(9000000000, 'x');", TEXT),
    ("let s = \"\"; s.pad(9000000000, \"\");", TEXT),
    ("let s = \"x\"; loop { s += s; }", TEXT),
    ("let a = [\"x\"]; loop { a[0] = `${a[0]}${a[0]}`; }", TEXT),
    ("let s = long_text(); s.replace(\"x\", s);", TEXT),
    ("let s = long_text(); s.replace(\"\", s);", TEXT),
    ("let s = long_text(); loop { s.index_of(\"xxy\"); }", TOO_LONG),
    ("let a = []; a.pad(999, long_text()); loop { `${a}`; }", STOPPED),
    ("let a = []; for i in 0..90000 { a = [take(a)]; }", NESTED),
    ("let a = []; for i in 0..90000 { a = [a]; }", NESTED),
    ("let m = #{}; for i in 0..90000 { m = #{ m: m }; }", NESTED),
    ("let a = [1]; loop { a = [[a.pop()]]; }", NESTED),
    ("let a = [1]; loop { a = [a.drain(0..1)]; }", NESTED),
    ("let a = [1]; loop { a = [[a.call(Fn(\"pop\"))]]; }", NESTED),
    ("let a = []; loop { a = [[[[[[[[[[a]]]]]]]]]]; `${a}`; a == a; }", NESTED),
    ("let f = || 0; for i in 0..1000000 { let g = f; f = || g; }", NESTED),
    ("let f = || 0; for i in 0..1000000 { const g = [f]; f = || g; }", NESTED),
    ("let f = Fn(\"abs\"); loop { f = Fn(\"abs\").curry(f); }", NESTED),
    (
        "let first; let add = |f| first = f; loop { let next; call(add, || next); add = |f| next = f; }",
        NESTED,
    ),
];

pub const IN_THE_HOST: &[Runaway] = &[
    ("game.evolve(1000000000);", TOO_LONG),
    ("for i in 0..1000000 { game.table[`${i}`] = #{ x: i }; }", "at most"),
    ("loop { game.start_timer(\"tick\", 10); }", "timers"),
    ("let t = game.thing(#{ next: () }); t.next = t; t == #{ next: t };", "deep"),
];

/// Each of these takes seconds in an unoptimised build, so only the benchmark lets them run in a hook.
pub const SLOW: &[Runaway] = &[
    ("for i in 0..9000000000000000000 { i; }", "this loop ran too long"),
    ("let a = [1]; loop { a = [a, a]; }", MEMORY),
    ("let a = []; a.pad(999, long_text()); loop { switch a { 1 => 2 } }", STOPPED),
    ("let a = []; loop { a.push(#{ x: 1, y: 2 }); }", MEMORY),
    ("let all = []; loop { all.push(game.copy()); }", STOPPED),
    ("let a = [long_text()]; loop { a[0][-399999]; }", TOO_LONG),
    ("loop { try { no_such_function(); } catch { } }", TOO_LONG),
    ("let a = []; a.pad(500000, 0); loop { a.sort(); }", TOO_LONG),
    ("let a = []; a.pad(500000, 0); loop { a.contains(1); }", TOO_LONG),
    ("loop { let a = []; a.pad(200000, 0); a.retain(|x| false); }", TOO_LONG),
    ("let s = long_text(); loop { s.split(\"\"); }", TOO_LONG),
    ("for i in 0..1000000 { game.all.push(#{ x: i }); }", "at most"),
    ("let t = game.thing(#{ next: () }); t.next = [t, t, t]; loop { print(t); }", TOO_LONG),
    ("let all = []; loop { all.push(game.cells(\"dead\")); }", MEMORY),
    ("let a = []; a.pad(500000, 0); loop { a.reverse(); }", TOO_LONG),
    ("let a = [1, 1]; a.dedup(|x, y| { loop {} });", "this loop ran too long"),
    ("let a = []; a.pad(999, 0); let b = []; b.pad(999999, a);", MEMORY),
    ("let a = []; loop { let s = long_text(); a.push(|| s); }", STOPPED),
    ("let a = []; a.pad(50000, [1]); loop { a == a; }", TOO_LONG),
    ("let a = []; a.pad(50000, 1.5); loop { 2.5 in a; }", TOO_LONG),
    ("let a = []; a.pad(50000, 1); loop { a.map(|x| x); }", TOO_LONG),
];

/// Work that neither operations nor bytes count, so that only the clock ends it. Each is a whole
/// script with an `on_start`, whose runaway is on line 2.
pub fn unpriced(map_size: usize) -> [String; 4] {
    let list = "const LIST = { let a = []; a.pad(500000, 0); a };";
    let map = format!(
        "const MAP = {{ let m = #{{}}; for i in 0..{map_size} {{ m[`${{i}}`] = i; }} m }};"
    );
    let switch = format!("loop {{ switch 1 {{ {} }} }}", "1 if false => 0,".repeat(9_000));
    [
        ("let a = LIST; loop { a.retain(1..500000); a.push(0); }", list),
        ("let a = LIST; loop { a.call(Fn(\"reverse\")); }", list),
        ("let m = MAP; let n = MAP; loop { m.mixin(n); }", &map),
        (&switch, ""),
    ]
    .map(|(runaway, constant)| format!("fn on_start(game) {{\n{runaway}\n}}\n{constant}"))
}
