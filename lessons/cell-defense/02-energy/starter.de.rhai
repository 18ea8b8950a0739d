// Schritt 2: Energie
// MAX_ENERGY und CELL_COST sind Zahlen, die das Spiel
// für dich festgelegt hat.

// Ein neues Spiel beginnt mit voller Energie.
fn reset_energy(game) {
    // (1) Schreib hier: Zwei Zeilen.

}

// Jemand will eine Zelle zeichnen.
fn pay_for_cell(game, x, y) {
    // (2) Schreib hier: Lehne ab, oder zieh die Kosten
    // ab.

    // Diese Liste notiert, welche Zellen in dieser
    // Runde bezahlt wurden.
    game.placed.push(key_of(x, y));
    true
}

// Jemand hat eine Zelle gelöscht.
fn refund_cell(game, x, y) {
    // `in` fragt, ob der Schlüssel in der Liste steht.
    if key_of(x, y) in game.placed {
        // (3) Schreib hier: Gib die Kosten zurück.

    }
}

// Fertig: Der Schlüssel einer Zelle ist ein Text wie
// "3,7". Die Backticks setzen x und y in den Text.
fn key_of(x, y) {
    `${x},${y}`
}
