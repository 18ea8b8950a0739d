// The desk toy's button, and when it starts anew.

fn toy_with(rows) {
    let game = started_game();
    game.clear();
    game.set_rows(10, 10, rows);
    game
}

fn run(game, generations) {
    game.wait(generations * GENERATION_TIME);
}

check("a press shows and hides the figures", || {
    let game = started_game();
    game.act("press");
    expect(game.shows_figures, "After one press the figures should show.");
    game.act("press");
    expect(!game.shows_figures, "After a second press the figures should be gone.");
});

check("a double press starts anew", || {
    let game = started_game();
    let before = game.fingerprint();
    game.act("double_press");
    expect(game.fingerprint() != before && game.population > 0, "There should be a new board with live cells.");
});

check("a long press turns it off and on", || {
    let game = started_game();
    game.act("long_press");
    run(game, 5);
    expect_equal(game.generation, 0, "the generations that ran while it was off");
    game.act("long_press");
    run(game, 5);
    expect_equal(game.generation, 5, "the generations that ran after it was turned on");
});

check("a board that dies or repeats starts anew", || {
    for rows in [["X"], ["XX", "XX"], ["XXX"]] {
        let game = toy_with(rows);
        given("this board runs for 40 generations", game);
        run(game, 40);
        expect_equal(game.boards, 2, "the number of boards so far");
    }
});

check("a lone glider starts anew", || {
    let game = toy_with([".X.", "..X", "XXX"]);
    given("a glider flies round the board twice", game);
    run(game, 1120);
    expect_equal(game.boards, 2, "the number of boards so far");
});

check("a lively board goes on", || {
    let game = toy_with([".XX", "XX.", ".X."]);
    given("an R-pentomino runs for 200 generations", game);
    run(game, 200);
    expect_equal(game.boards, 1, "the number of boards so far");
});
