// Looks at the 16 cells one by one, at every place of the board.

fn find_shields(game) {
    let shields = [];
    for x in 0..game.width - 1 {
        for y in 0..game.height - 1 {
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
