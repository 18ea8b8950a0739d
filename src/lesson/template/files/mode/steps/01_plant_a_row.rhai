// Plants the cell (x, y) and the cells to its left and right.
fn plant_row(game, x, y) {
    for column in x - 1..=x + 1 {
        // A row at the edge is shorter.
        if game.is_inside(column, y) {
            game.set_cell(column, y, "alive");
        }
    }
}
