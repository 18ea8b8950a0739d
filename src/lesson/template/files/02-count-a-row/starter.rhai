// How many cells of row y are alive.
fn count_row(game, y) {
    0
}
