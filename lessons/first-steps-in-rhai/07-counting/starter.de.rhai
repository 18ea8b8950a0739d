fn count_cells(game, y) {
    let count = 0;
    count += 1;
    for x in 0..game.width {
        if game.is_alive(x, y) {
        }
        return count;
    }
}
