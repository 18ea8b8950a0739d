// Plants the cell (x, y) and the cells to its left and right.
fn plant_row(game, x, y) {
    game.set_cell(x, y, "alive");
}
