// Caught by: Edges and corners
// A test for the edge treats row 0 and column 0 as off the board.

fn count_neighbours(game, x, y) {
    let count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            let nx = x + dx;
            let ny = y + dy;
            let on_board = nx > 0 && ny > 0 && nx < game.width && ny < game.height;
            if (dx != 0 || dy != 0) && on_board && game.is_alive(nx, ny) { count += 1; }
        }
    }
    count
}

fn will_live(alive, neighbours) {
    neighbours == 3 || (alive && neighbours == 2)
}
