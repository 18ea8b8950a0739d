// Caught by: A cell does not count itself
// The loops count the cell in the middle as one of its own neighbours.

fn count_neighbours(game, x, y) {
    let count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if game.is_alive(x + dx, y + dy) { count += 1; }
        }
    }
    count
}

fn will_live(alive, neighbours) {
    neighbours == 3 || (alive && neighbours == 2)
}
