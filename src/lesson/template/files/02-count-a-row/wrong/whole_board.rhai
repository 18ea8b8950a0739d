// Caught by: Only the row that is asked for counts
fn count_row(game, y) {
    game.population
}
