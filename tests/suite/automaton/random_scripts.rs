//! Bodies for `next_cell`, put together by chance. Most run, and some fail now and then.

use super::oracle::Dice;

/// In a template, `N`, `S`, `B`, `L`, `M` and `X` after a `$` stand for a number, a state, a truth,
/// a list of numbers, a map of numbers and a statement. `$D` is a direction, and `$K` a digit.
const NUMBERS: Kind = Kind {
    simple: &["n", "m", "$K", "around.b", "around.total", "number(around.$D)", "number(cell)"],
    compound: &[
        "($N + $N)",
        "($N - $N)",
        "($N * $N)",
        "($N / ($K + 1))",
        "($N % ($K + 2))",
        "($N / $N)",
        "($N & $N)",
        "($N | $N)",
        "($N ^ $N)",
        "($N << $K)",
        "($N >> $K)",
        "(-($N))",
        "($N).abs()",
        "min($N, $N)",
        "max($N, $N)",
        "($N * 977 + $N)",
        "(h % 1009)",
        "(h >> 9)",
        "(h - $N * h)",
        "number($S)",
        "around[$S]",
        "$L.len()",
        "$L[$N % 2]",
        "($L.get($N) ?? 7)",
        "$L.index_of($N)",
        "$L.reduce(|sum, x| sum + x, $N)",
        "($L.find(|x| x > $N) ?? 0)",
        "($M.get($S) ?? $N)",
        "$M.len()",
        "$M.a",
        "(if $B { $N } else { $N })",
        "($N * 0.4).round().to_int()",
        "(9.0 - (if $B { $N } else { 0.5 }) / ($K + 1) + $N).to_int()",
        "$L[-1]",
        "$L[1]",
        "(switch $N { 0 => $N, 1 | 2 if $B => $N, 2..500 => $N, _ => $N })",
        "`${$N}`.len",
        "({ $X $N })",
        "(|x| x + $N).call($N)",
        "(list.pop() ?? 1)",
        "(list.shift() ?? 2)",
    ],
};
const STATES: Kind = Kind {
    simple: &["cell", "s", "around.$D", "\"a\"", "\"c\""],
    compound: &[
        "NAMES[$N % 6]",
        "ring(around)[$N % 8]",
        "around[DIRECTIONS[$N % 8]]",
        "max($S, $S)",
        "(if $B { $S } else { $S })",
        "(switch $S { \"a\" => $S, \"b\" if $B => $S, _ => $S })",
        "($M.keys().get($K) ?? $S)",
    ],
};
const TRUTHS: Kind = Kind {
    simple: &["(n > $K)", "(s == cell)", "(around.$D < \"d\")", "(around.c == 1)"],
    compound: &[
        "($N < $N)",
        "($N >= $N)",
        "($N == $N)",
        "($N != $N)",
        "($N <= $N)",
        "($S != $S)",
        "!$B",
        "($B && $B)",
        "($B || $B)",
        "($B ^ $B)",
        "($N in $L)",
        "($N in 1..=$K)",
        "($S in $M)",
        "$L.some(|x| x == $N)",
        "$L.all(|x, i| x >= i)",
        "$L.is_empty",
        "($L == $L)",
    ],
};
const LISTS: Kind = Kind {
    simple: &["list", "[n, m]", "[3, 1, 2]"],
    compound: &[
        "[$N, $N, $N]",
        "($L + $L)",
        "$L.map(|x| x + $N)",
        "$L.filter(|x| x > $K || $B)",
        "$L.extract($K)",
        "$L.extract(1, $N)",
        "$L.order()",
        "$M.values()",
        "(if $B { $L } else { $L })",
    ],
};
const MAPS: Kind = Kind {
    simple: &["map", "#{ a: n, d: 1 }"],
    compound: &["#{ a: $N, b: $N }", "(if $B { $M } else { $M })", "($M + $M)"],
};
const STATEMENTS: Kind = Kind {
    simple: &["n += 1;", "m = n;", "s = around.$D;", "list.push(m);", "map[s] = n;"],
    compound: &[
        "n = $N;",
        "m += $N;",
        "n -= $N;",
        "m *= $N;",
        "n %= $K + 2;",
        "s = $S;",
        "let n = $N;",
        "h = h * 31 + $N;",
        "list = $L;",
        "list += $N;",
        "list += $L;",
        "list[$N % 2] += $N;",
        "list.sort();",
        "list.sort(|a, b| b % 3 - a % 3);",
        "list.reverse();",
        "list.dedup();",
        "list.retain(|x| x != m);",
        "list.insert($K, $N);",
        "list.set(0, $N);",
        "map = $M;",
        "map[$S] = $N;",
        "map.a += $N;",
        "map.set($S, $N);",
        "if $B { $X }",
        "if $B { $X $X } else { $X }",
        "if $B { return $S; }",
        "{ let m = $N; $X }",
        "for x in $L { m += x; if $B { break; } $X }",
        "for (t, i) in ring(around) { if t == $S { continue; } h = h * 7 + number(t); $X }",
        "for i in 0..$N % 4 { $X }",
        "let k = 0; while k < 3 && $B { k += 1; $X }",
        "let k = 0; do { k += 1; if k == 1 && $B { continue; } $X } until k > 2 || $B;",
        "n = loop { $X if $B { break $N; } break m; };",
        "let f = |x| { n += x; $X }; f.call($N);",
        "try { $X } catch { n = 0; }",
    ],
};

struct Kind {
    simple: &'static [&'static str],
    compound: &'static [&'static str],
}

pub fn random_body(seed: u64) -> String {
    let template = "let n = around.d; let m = number(around.$D); let s = around.$D;
        let h = ring(around).reduce(|h, t| h * 5 + number(t), 1);
        let list = [m, $K]; let map = #{ a: 1 };
        $X\n$X\n$X
        NAMES[($N + n + 2 * m + number(s) + h + list.reduce(|sum, x| 2 * sum + x, 0)
            + map.values().reduce(|sum, x| sum + x, 0)) % 6]";
    fill(template, 4, &mut Dice(seed))
}

fn fill(template: &str, depth: usize, dice: &mut Dice) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (letter, rest) = part.split_at(1);
        let mut any = |kind: &Kind| {
            let choices = if dice.below(4) + 1 < depth { kind.compound } else { kind.simple };
            fill(dice.pick(choices), depth.saturating_sub(1), dice)
        };
        text += &match letter {
            "N" => any(&NUMBERS),
            "S" => any(&STATES),
            "B" => any(&TRUTHS),
            "L" => any(&LISTS),
            "M" => any(&MAPS),
            "X" => any(&STATEMENTS),
            "D" => dice.pick(&lifelab::automaton::DIRECTIONS).0.to_owned(),
            "K" => dice.below(5).to_string(),
            other => format!("${other}"),
        };
        text += rest;
    }
    text
}
