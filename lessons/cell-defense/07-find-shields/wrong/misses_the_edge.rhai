// Caught by: Blocks at the edge count
// The loops begin at 1, so blocks in the top row and the left column are missed.

fn find_shields(game) {
    let shields = [];
    for x in 1..game.width - 1 {
        for y in 1..game.height - 1 {
            if game.is_alive(x, y) && fits(game, x, y) { shields.push(#{ x: x, y: y }); }
        }
    }
    shields
}

fn fits(game, x, y) {
    for dy in -1..=2 {
        for dx in -1..=2 {
            let in_block = dx in 0..=1 && dy in 0..=1;
            if game.is_alive(x + dx, y + dy) != in_block { return false; }
        }
    }
    true
}
