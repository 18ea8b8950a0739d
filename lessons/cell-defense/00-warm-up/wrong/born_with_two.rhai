// Caught by: A dead cell is born with exactly 3
// The rule for staying alive is used for dead cells too.

fn count_neighbours(game, x, y) {
    let count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            let is_itself = dx == 0 && dy == 0;
            if !is_itself && game.is_alive(x + dx, y + dy) { count += 1; }
        }
    }
    count
}

fn will_live(alive, neighbours) {
    neighbours == 3 || neighbours == 2
}
