// Checks for rules/wireworld.rhai. If you changed the rule on purpose, change them to match.

check("An electron runs along a wire", || {
    let game = new_game([".....", "THWWW"]);
    given("An electron runs for two generations.", game);
    game.evolve(2);
    expect_board(game, [".....", "WWTHW"], "The board afterwards");
});

check("One or two heads pass, and more block a wire", || {
    for count in 0..=8 {
        let wanted = if count in [1, 2] { "head" } else { "wire" };
        expect_equal(next_state("wire", #{ head: count }), wanted, `A wire with heads beside it: ${count}`);
    }
});
