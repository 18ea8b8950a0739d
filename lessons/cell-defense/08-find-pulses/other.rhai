// Uses the neighbour counts: 2 for the middle, and 1 for each end.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        if count_neighbours(game, cell.x, cell.y) != 2 { continue; }
        for way in [[1, 0], [0, 1]] {
            if is_end(game, cell.x + way[0], cell.y + way[1])
                && is_end(game, cell.x - way[0], cell.y - way[1]) {
                pulses.push(#{ x: cell.x, y: cell.y });
            }
        }
    }
    pulses
}

fn is_end(game, x, y) {
    game.is_alive(x, y) && count_neighbours(game, x, y) == 1
}
