// Schritt 5: Gegner und Wellen

// Die Gegner von Welle 1, 2, 3 und so weiter. Solange
// die Liste leer ist, nimmt das Spiel zwei
// Ersatzgegner.
fn make_wave(game, number) {
    // Alle Zellen am Rand, in zufälliger Reihenfolge.
    let places = game.shuffled(edge_cells(game));
    let enemies = [];
    // Schreib hier: Eine Schleife, die mit push die
    // Gegner anhängt.

    enemies
}
