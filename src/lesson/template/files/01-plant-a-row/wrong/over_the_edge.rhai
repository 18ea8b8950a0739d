// Caught by: A row ends at the edge
fn plant_row(game, x, y) {
    for column in x - 1..=x + 1 {
        game.set_cell(column, y, "alive");
    }
}
