// Checks for rules/rock_paper_scissors.rhai. If you changed the rule on purpose, change them to match.

// Each side, and the side that beats it.
const DUELS = [["rock", "paper"], ["paper", "scissors"], ["scissors", "rock"]];

fn next_among(cell, side, count) {
    let neighbours = #{};
    neighbours[side] = count;
    given(`A "${cell}" cell has ${count} "${side}" neighbours.`);
    next_state(cell, neighbours)
}

check("Three winners take a cell over, and two do not", || {
    for duel in DUELS {
        expect_equal(next_among(duel[0], duel[1], 3), duel[1], "Its next state");
        expect_equal(next_among(duel[0], duel[1], 2), duel[0], "Its next state");
    }
});

check("Losers never take a cell over", || {
    for duel in DUELS {
        expect_equal(next_among(duel[1], duel[0], 8), duel[1], "Its next state");
    }
});

check("Three of a side settle an empty cell", || {
    for duel in DUELS {
        expect_equal(next_among("empty", duel[0], 3), duel[0], "Its next state");
    }
});
