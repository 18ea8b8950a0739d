// Step 7: a shield is a block of 2 by 2 cells that stands alone.

fn find_shields(game) {
    let shields = [];
    for cell in game.cells("alive") {
        // Only from its top left cell is the whole block seen, so it is found once.
        if game.count("alive", cell.x, cell.y, 2, 2) != 4 { continue; }
        let with_ring = game.count("alive", cell.x - 1, cell.y - 1, 4, 4);
        if with_ring == 4 { shields.push(cell); }
    }
    shields
}
