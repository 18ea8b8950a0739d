// Checks for rules/day_and_night.rhai. If you changed the rule on purpose, change them to match.

check("A cell is born with 3, 6, 7 or 8 neighbours", || {
    for count in 0..=8 {
        let wanted = if count in [3, 6, 7, 8] { "alive" } else { "dead" };
        expect_equal(next_state("dead", #{ alive: count }), wanted, `A dead cell with live neighbours: ${count}`);
    }
});

check("Live and dead cells behave alike", || {
    for count in 0..=8 {
        given(`A dead cell has ${count} live neighbours, and a live cell has ${count} dead ones.`);
        let is_born = next_state("dead", #{ alive: count }) == "alive";
        let dies = next_state("alive", #{ alive: 8 - count }) == "dead";
        expect(is_born == dies, "Either both must change, or neither.");
    }
});
