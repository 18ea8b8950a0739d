// Schritt 8: Pulse

// Ist dieses Rechteck ein Puls? (x, y) ist seine Zelle
// oben links. Es ist 3 mal 1 oder 1 mal 3 groß.
fn is_pulse(game, x, y, width, height) {
    // (1) Ersetze die nächste Zeile durch zwei
    // Zählungen und einen Test.
    false
}

// Die mittlere Zelle von jedem Puls.
fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let x = cell.x;
        let y = cell.y;
        // Eine liegende Linie beginnt links von ihrer
        // Mitte. Sie ist 3 breit und 1 hoch.
        if is_pulse(game, x - 1, y, 3, 1) {
            pulses.push(cell);
        }
        // (2) Schreib hier: Dasselbe für eine stehende
        // Linie.

    }
    pulses
}
