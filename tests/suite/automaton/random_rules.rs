//! Rules that are put together by chance. Most run, and some fail now and then.

use super::oracle::Dice;

/// In a template, `$` and a letter stand for a part of some kind, as [`fill`] lists them.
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
        "$R.to_int()",
        "($R * 7).floor.to_int()",
        "($N ** $K)",
        "($N ** ($N % 3))",
        "min(h, $N * 9999)",
        "($L.find_map(|x| if x > $N { x }) ?? 0)",
        "$W.len()",
        "$W.index_of($S + $S)",
        "$W.index_of('b')",
        "($O?.a ?? $N)",
        "(list.remove($N) ?? 3)",
        "(map.remove($S) ?? 4)",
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
        "($R < $R)",
        "($R <= $N)",
        "($N >= $R)",
        "($R > $N)",
        "($R == $R)",
        "($R != $N)",
        "($R >= $R)",
        "(h * 0.1 * 10 == h)",
        "(h <= h / 49.0 * 49)",
        "(h * 0.1 * 3 >= h * 0.3)",
        "(h > $N * h)",
        "($W == $W)",
        "$W.contains($W)",
        "($S in $W)",
        "$W.starts_with($S)",
        "$W.ends_with($S + $S)",
        "($O == ())",
        "($O != () && $O.a > 1)",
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
        "$L.zip($L, |x, y| x - y)",
        "$L.order(|a, b| a > b)",
        "$L.extract($K..$N)",
        "ring(around).map(number)",
        "$M.values()",
        "(if $B { $L } else { $L })",
    ],
};
const MAPS: Kind = Kind {
    simple: &["map", "#{ a: n, d: 1 }"],
    compound: &["#{ a: $N, b: $N }", "(if $B { $M } else { $M })", "($M + $M)"],
};
const REALS: Kind = Kind {
    simple: &["r", "r", "0.0", "0.3", "(n * 0.1)", "(h.to_float() / 9999)"],
    compound: &[
        "($R + $R)",
        "($N - $R)",
        "($R * $N)",
        "($R / $R)",
        "($R % 0.7)",
        "($R ** $K)",
        "($K ** $R)",
        "(-($R))",
        "min($R, $N)",
        "max($R, $R)",
        "hypot($R, $R)",
        "atan($R, $R)",
        "$R.$F()",
        "$R.$F()",
        "$R.$F()",
        "(if $B { $R } else { $R })",
    ],
};
const FUNCTIONS: &[&str] = &[
    "abs",
    "sqrt",
    "exp",
    "ln",
    "log",
    "sin",
    "cos",
    "tan",
    "tanh",
    "atan",
    "to_degrees",
    "to_radians",
    "floor",
    "ceiling",
    "round",
    "int",
    "fraction",
];
const WORDS: Kind = Kind {
    simple: &["word", "word", "\"ab\"", "\"\"", "(s + cell)"],
    compound: &[
        "($W + $W)",
        "($W + 'X').to_lower()",
        "($W + $N)",
        "`${$S}-${$W}`",
        "$W.sub_string($N)",
        "$W.sub_string($N, $K)",
        "(if $B { $W } else { $W })",
    ],
};
const MAPS_OR_NOTHING: Kind = Kind {
    simple: &["[map].find(|x| n > 0)", "[map, #{ a: 2 }].get(m)"],
    compound: &["(if $B { $M })", "(if $B { $O } else { $O })", "($O ?? $O)"],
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
        "map[s] = (map.get(s) ?? 0) + $N;",
        "list[m] = $N;",
        "list += list.drain(|x| x > $N);",
        "r = $R;",
        "r *= $R;",
        "r += $N;",
        "r %= 2;",
        "n += $R; n = n.to_int();",
        "for c in $W.chars() { if c == 'a' { n += 1; } }",
        "list.truncate($N);",
        "word = $W;",
        "word += $S;",
        "word.replace($S, $S + $S);",
        "word.replace('a', \"\");",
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

pub fn random_rule(seed: u64) -> String {
    let template = "fn next_cell(cell, around) {
        let n = around.d; let m = number(around.$D); let s = around.$D;
        let h = ring(around).reduce(|h, t| h * 5 + number(t), 1);
        let r = h % 1013 / 100.0 + h / 1e6; let list = [m, $K]; let map = #{ a: 1 };
        let word = ring(around).reduce(|all, t| all + t, \"\");
        $X\n$X\n$X
        NAMES[($N + n + 2 * m + number(s) + h + (r * 9).to_int() + word.index_of('c') + list.reduce(|sum, x| 2 * sum + x, 0)
            + map.values().reduce(|sum, x| sum + x, 0)) % 6] }";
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
            "W" => any(&WORDS),
            "O" => any(&MAPS_OR_NOTHING),
            "R" => any(&REALS),
            "F" => dice.pick(FUNCTIONS).to_owned(),
            "X" => any(&STATEMENTS),
            "D" => dice.pick(&lifelab::automaton::DIRECTIONS).0.to_owned(),
            "K" => dice.below(5).to_string(),
            other => format!("${other}"),
        };
        text += rest;
    }
    text
}
