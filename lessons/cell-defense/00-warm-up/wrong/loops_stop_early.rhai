// Caught by: All 8 neighbours count
// The range -1..1 stops before 1, so the right and lower neighbours are missed.

fn count_neighbours(game, x, y) {
    let count = 0;
    for dy in -1..1 {
        for dx in -1..1 {
            let is_itself = dx == 0 && dy == 0;
            if !is_itself && game.is_alive(x + dx, y + dy) { count += 1; }
        }
    }
    count
}

fn will_live(alive, neighbours) {
    neighbours == 3 || (alive && neighbours == 2)
}
