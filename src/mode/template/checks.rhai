// Checks run after each change. This one is an example.
check("A new board is empty", || {
    let game = new_game(["...", "..."]);
    expect_equal(game.population, 0, "the number of cells");
});
