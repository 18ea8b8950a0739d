// Counts the whole square, then takes the middle away.

fn count_neighbours(game, x, y) {
    let count = 0;
    for row in y - 1..=y + 1 {
        for column in x - 1..=x + 1 {
            if game.is_alive(column, row) { count += 1; }
        }
    }
    if game.is_alive(x, y) { count - 1 } else { count }
}

fn will_live(alive, neighbours) {
    if alive { neighbours == 2 || neighbours == 3 } else { neighbours == 3 }
}
// Done in the second period.
