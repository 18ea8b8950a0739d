check("The red cell is at x 6, y 3", || {
    let game = new_game();
    paint_with_variables(game);
    expect_places(game, game.cells("red"), [[6, 3]], "The red cells");
});
