fn count_row(game, y) {
    game.cells("alive").filter(|cell| cell.y == y).len()
}
