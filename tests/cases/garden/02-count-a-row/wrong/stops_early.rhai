// Caught by: Every column counts
fn count_row(game, y) {
    game.count("alive", 0, y, game.width - 1, 1)
}
