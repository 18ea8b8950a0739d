// Checks for rules/conway.rhai. If you changed the rule on purpose, change them to match.

// The numbers of live neighbours with which this cell is alive in the next generation.
fn counts_that_give_life(cell) {
    let counts = [];
    for count in 0..=8 {
        if next_state(cell, #{ alive: count }) == "alive" { counts.push(count); }
    }
    counts
}

check("A cell is born with three neighbours", || {
    expect_equal(counts_that_give_life("dead"), [3], "The counts that give a birth");
});

check("A cell survives with two or three neighbours", || {
    expect_equal(counts_that_give_life("alive"), [2, 3], "The counts that let a cell survive");
});

check("A glider moves one cell in four generations", || {
    let game = new_game([".O....", "..O...", "OOO...", "......", "......"]);
    given("A glider runs for four generations.", game);
    game.evolve(4);
    expect_board(game, ["......", "..O...", "...O..", ".OOO..", "......"], "The board afterwards");
});
