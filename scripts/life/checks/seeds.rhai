// Checks for rules/seeds.rhai. If you changed the rule on purpose, change them to match.

check("No cell survives", || {
    for count in 0..=8 {
        expect_equal(next_state("alive", #{ alive: count }), "dead", `A live cell with live neighbours: ${count}`);
    }
});

check("A cell is born with two neighbours", || {
    for count in 0..=8 {
        let wanted = if count == 2 { "alive" } else { "dead" };
        expect_equal(next_state("dead", #{ alive: count }), wanted, `A dead cell with live neighbours: ${count}`);
    }
});
