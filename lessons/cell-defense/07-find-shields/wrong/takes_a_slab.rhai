// Caught by: A slab is no shield
// It finds 2 by 2 live cells and never looks at the ring around them.

fn find_shields(game) {
    let shields = [];
    for cell in game.cells("alive") {
        if game.count("alive", cell.x, cell.y, 2, 2) != 4 { continue; }
        shields.push(cell);
    }
    shields
}
