// Schritt 5: Gegner und Wellen

// Die Gegner von Welle 1, 2, 3 und so weiter.
// Solange die Liste leer ist, nimmt das Spiel zwei
// Ersatzgegner.
fn make_wave(game, number) {
    let enemies = [];
    enemies
}
