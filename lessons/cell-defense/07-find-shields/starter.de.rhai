// Schritt 7: Schilde

// Die Zelle oben links von jedem Schild.
fn find_shields(game) {
    let shields = [];
    // Die Schleife besucht jede lebende Zelle.
    for cell in game.cells("alive") {
        let x = cell.x;
        let y = cell.y;
        // Schreib hier: Beginnt bei (x, y) ein Schild,
        // häng ihn mit shields.push(cell) an.

    }
    shields
}
