check("Yellow and red shine together when only right is true", || {
    for left in [false, true] {
        for right in [false, true] {
            let game = new_game();
            light_lamps(game, left, right);
            let together = game.count("yellow") + game.count("red") == 2;
            expect_equal(together, right && !left, `light_lamps(game, ${left}, ${right})`);
        }
    }
});
