check("Only the row that is asked for counts", || {
    let game = new_game(["..O..", ".O.O.", ".OOO."]);
    let before = game.copy();
    given("plants in three rows", game);
    expect_equal(count_row(game, 1), 2, "The plants in row 1");
    expect_unchanged(game, before);
});

// A fresh random board each time. When one fails, the student sees it with as few cells as possible.
check_generated("Every column counts", 20, |game| game.fill("alive", 0.3), |game| {
    for y in 0..game.height {
        expect_equal(count_row(game, y), game.count("alive", 0, y, game.width, 1), `The plants in row ${y}`);
    }
});
