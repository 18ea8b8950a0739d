// Caught by: A click plants three cells in a row
fn plant_row(game, x, y) {
    game.stamp([[1], [1], [1]], x, y - 1, "alive");
}
