check("A click plants three cells in a row", || {
    let game = new_game(6, 3);
    given("a click on (3, 1)");
    plant_row(game, 3, 1);
    expect_board(game, ["......", "..OOO.", "......"], "The board after the click");
});

check("A row ends at the edge", || {
    let game = new_game(6, 3);
    given("clicks on (0, 0) and (5, 2)");
    plant_row(game, 0, 0);
    plant_row(game, 5, 2);
    expect_board(game, ["OO....", "......", "....OO"], "The board after the clicks");

    let flat = new_game(3, 1);
    given("a click on (1, 0)");
    plant_row(flat, 1, 0);
    expect_board(flat, ["OOO"], "The board after the click");
});
