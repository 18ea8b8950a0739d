// Schritt 10: Angriffe

// Erreicht der Turm diesen Gegner?
fn in_range(tower, enemy) {
    false
}

// Feuere einen Schuss ab.
// Liefere den getroffenen Gegner, oder (), wenn es
// keinen gab.
fn attack(game, tower) {
    ()
}

// Das läuft, nachdem alle Türme gefeuert haben.
fn remove_defeated(game) {
}
