check("Twelve cells are blue", || {
    let game = new_game();
    paint_with_loops(game);
    expect_equal(game.count("blue"), 12, "The blue cells");
});
