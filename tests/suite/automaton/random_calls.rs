//! Rules that do one thing of Rhai's library, with operands that may or may not suit it.

use super::oracle::Dice;

const RECEIVERS: &[&str] = &[
    "ring(around).map(number).filter(|n| n > 2)",
    "[around.north, cell, around.east]",
    "[around.b, \"a\", 2.0, 'a', ()].extract(around.c)",
    "[[around.b], [1]]",
    "[1, 2, 2]",
    "{ let map = #{ b: 1 }; map[around.west] = around.b; map }",
    "ring(around).reduce(|all, s| all + s, \"\")",
    "ring(around).reduce(|all, s| if s > \"c\" { all + s + \"Ä\" } else { all }, around.north + cell)",
    "ring(around).reduce(|h, s| h * 5 - number(s), 1)",
    "ring(around).reduce(|h, s| h / 3 - number(s), 0.0)",
];
/// Each with the most arguments that it takes.
const METHODS: &[(&str, usize)] = &[
    ("len", 0),
    ("is_empty", 0),
    ("pop", 0),
    ("shift", 0),
    ("clear", 0),
    ("reverse", 0),
    ("keys", 0),
    ("values", 0),
    ("sort_desc", 0),
    ("order_desc", 0),
    ("to_lower", 0),
    ("to_string", 0),
    ("to_chars", 0),
    ("to_int", 0),
    ("to_float", 0),
    ("abs", 0),
    ("type_of", 0),
    ("dedup", 1),
    ("push", 1),
    ("append", 1),
    ("contains", 1),
    ("get", 1),
    ("remove", 1),
    ("truncate", 1),
    ("sort", 1),
    ("sort_by", 1),
    ("order", 1),
    ("order_by", 1),
    ("map", 1),
    ("filter", 1),
    ("retain", 1),
    ("drain", 1),
    ("some", 1),
    ("all", 1),
    ("find_map", 1),
    ("starts_with", 1),
    ("ends_with", 1),
    ("min", 1),
    ("max", 1),
    ("find", 2),
    ("index_of", 2),
    ("set", 2),
    ("insert", 2),
    ("extract", 2),
    ("reduce", 2),
    ("zip", 2),
    ("sub_string", 2),
    ("replace", 2),
];
const OPERATORS: &[&str] =
    &["+", "-", "*", "/", "%", "**", "&", "<<", ">>", "==", "!=", "<", ">=", "in", "??"];
const ARGUMENTS: &[&str] = &[
    "around.b",
    "around.b",
    "(4 * number(around.south) - 11)",
    "(-around.total)",
    "0",
    "1.0",
    "around.south",
    "(cell + \"a\")",
    "\"\"",
    "'a'",
    "()",
    "true",
    "(1..around.total)",
    "(-2..=around.c)",
    "(3..1)",
    "[around.c]",
    "[]",
    "#{ a: around.b }",
    "|x| x > 3",
    "|x| x == cell",
    "|x| x",
    "|x, y| x - y",
    "|x, y| x < y",
    "|x, y, i| i",
    "|| this",
    "number",
    "\"number\"",
];

pub fn random_call(seed: u64) -> String {
    let dice = &mut Dice(seed);
    let (method, most) = dice.pick(METHODS);
    let count = if dice.below(4) == 0 { most.saturating_sub(1) } else { most };
    let arguments = [(); 2].map(|()| dice.pick(ARGUMENTS));
    let (operator, other) =
        (dice.pick(OPERATORS), [arguments[0], dice.pick(RECEIVERS)][dice.below(2)]);
    let expression = match dice.below(12) {
        0 => format!("it {operator} ({other})"),
        1 => format!("({other}) {operator} it"),
        2 => format!("{{ it {}= {other}; }}", dice.pick(&OPERATORS[..9])),
        3 => format!("it[{}]", arguments[0]),
        4 => format!("{{ it[{}] = {}; }}", arguments[0], arguments[1]),
        _ => format!("it.{method}({})", arguments[..count].join(", ")),
    };
    let receiver = dice.pick(RECEIVERS);
    format!(
        r#"fn digest(value) {{
            let sum = 0;
            switch type_of(value) {{
                "i64" => sum = value % 61,
                "f64" => sum = (value * 5 % 61).to_int() + 1,
                "bool" | "char" => sum = ["a", "b", "c", "d", "true"].index_of(`${{value}}`),
                "array" | "string" => for item in value {{ sum = (sum * 5 + digest(item) + 1) % 6; }},
                "map" => sum = digest(value.keys()) + digest(value.values()),
            }}
            sum
        }}
        fn next_cell(cell, around) {{
            let it = {receiver};
            let result = {expression};
            NAMES[(digest(result) + 5 * digest(it)) % 6]
        }}"#
    )
}
