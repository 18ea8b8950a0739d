// Schritt 2: Energie
// MAX_ENERGY und CELL_COST sind Zahlen, die das Spiel
// für dich festgelegt hat.

// Ein neues Spiel beginnt mit voller Energie.
fn reset_energy(game) {
}

// Jemand will eine Zelle zeichnen.
// Liefere true, wenn sie bezahlt ist.
fn pay_for_cell(game, x, y) {
    true
}

// Jemand hat eine Zelle gelöscht.
fn refund_cell(game, x, y) {
}
