// Caught by: Every column counts
fn count_row(game, y) {
    game.count("alive", y, 0, 1, game.height)
}
