// Checks for rules/brians_brain.rhai. If you changed the rule on purpose, change them to match.

check("A cell fires with two firing neighbours", || {
    for count in 0..=8 {
        let wanted = if count == 2 { "alive" } else { "dead" };
        expect_equal(next_state("dead", #{ alive: count }), wanted, `A dead cell with live neighbours: ${count}`);
    }
    expect_equal(next_state("dead", #{ dying: 2 }), "dead", "A dead cell with two dying neighbours");
});

check("A cell rests after firing", || {
    expect_equal(next_state("alive", #{ alive: 2 }), "dying", "A live cell");
    expect_equal(next_state("dying", #{ alive: 2 }), "dead", "A dying cell");
});

check("A pair with a tail flies forwards", || {
    let game = new_game([".....", "DO...", "DO...", "....."]);
    given("A pair of live cells runs for two generations.", game);
    game.evolve(2);
    expect_board(game, [".....", "..DO.", "..DO.", "....."], "The board afterwards");
});
