fn find_shields(game) {
    let shields = [];
    for cell in game.cells("alive") {
        if game.count("alive", cell.x, cell.y, 2, 2) != 4 { continue; }
        let across = game.count("alive", cell.x - 1, cell.y, 4, 2);
        let down = game.count("alive", cell.x, cell.y - 1, 2, 4);
        if across == 4 && down == 4 { shields.push(cell); }
    }
    shields
}
