// Step 7: Shields

// The top left cell of every shield.
fn find_shields(game) {
    let shields = [];
    // The loop visits every live cell.
    for cell in game.cells("alive") {
        let x = cell.x;
        let y = cell.y;
        // Write here: if a shield begins at (x, y), add
        // it with shields.push(cell).

    }
    shields
}
