// Checks for rules/falling_sand.rhai. If you changed the rule on purpose, change them to match.

check("A grain falls until it lies on a wall", || {
    let game = new_game([".S..", "....", "WWWW"]);
    given("A grain falls for three generations.", game);
    game.evolve(3);
    expect_board(game, ["....", ".S..", "WWWW"], "The board afterwards");
});

check("A grain slides off another", || {
    let game = new_game([".S..", ".S..", "WWWW"]);
    given("One grain lies on another.", game);
    game.evolve();
    expect_board(game, ["....", ".SS.", "WWWW"], "The board afterwards");
});

// Sand that reaches the edge falls off the board, so the cloud is in a closed box.
check_generated("No grain vanishes or doubles", 10, |game| {
    let cloud = new_game(9, 7);
    for n in 0..20 { cloud.set_cell(game.random(0, 8), game.random(0, 6), "sand"); }
    cloud
}, |game| {
    for x in 0..game.width { game.set_cell(x, game.height - 1, "wall"); }
    for y in 0..game.height { game.set_cell(game.width - 1, y, "wall"); }
    given("Sand falls for one generation.", game);
    let grains = game.count("sand");
    game.evolve();
    expect_equal(game.count("sand"), grains, "The grains afterwards");
});
