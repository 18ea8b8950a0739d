// Caught by: A block is found once
// Every cell of a block is reported, not only the top left one.

fn find_shields(game) {
    let shields = [];
    for cell in game.cells("alive") {
        if game.count("alive", cell.x - 1, cell.y - 1, 3, 3) != 4 { continue; }
        let with_ring = game.count("alive", cell.x - 2, cell.y - 2, 5, 5);
        if with_ring == 4 { shields.push(cell); }
    }
    shields
}
