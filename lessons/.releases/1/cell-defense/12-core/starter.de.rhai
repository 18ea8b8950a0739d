// Schritt 12: Kern und Spielende

// Ein neues Spiel beginnt mit einem heilen Kern.
fn reset_core(game) {
}

// Das läuft in jeder Runde, nachdem sich die Gegner
// bewegt haben.
fn damage_core(game) {
}
