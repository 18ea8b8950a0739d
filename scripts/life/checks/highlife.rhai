// Checks for rules/highlife.rhai. If you changed the rule on purpose, change them to match.

check("A cell is born with three or six neighbours", || {
    for count in 0..=8 {
        let wanted = if count in [3, 6] { "alive" } else { "dead" };
        expect_equal(next_state("dead", #{ alive: count }), wanted, `A dead cell with live neighbours: ${count}`);
    }
});

check("A cell survives with two or three neighbours", || {
    for count in 0..=8 {
        let wanted = if count in [2, 3] { "alive" } else { "dead" };
        expect_equal(next_state("alive", #{ alive: count }), wanted, `A live cell with live neighbours: ${count}`);
    }
});

check("The replicator doubles in twelve generations", || {
    let game = new_game(21, 19);
    game.set_rows(8, 7, ["..OOO", ".O..O", "O...O", "O..O.", "OOO.."]);
    given("A replicator of 12 cells runs for twelve generations.", game);
    game.evolve(12);
    expect_equal(game.population, 24, "The live cells afterwards");
});
