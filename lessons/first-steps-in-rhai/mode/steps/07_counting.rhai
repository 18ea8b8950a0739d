fn count_cells(game, y) {
    let count = 0;
    for x in 0..game.width {
        if game.is_alive(x, y) {
            count += 1;
        }
    }
    return count;
}
