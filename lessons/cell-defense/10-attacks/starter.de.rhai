// Schritt 10: Angriffe
// Ein Turm hat x, y, range (Reichweite) und damage
// (Schaden). Ein Gegner hat x, y und hp (Leben).

// Erreicht der Turm diesen Gegner?
fn in_range(tower, enemy) {
    let gap_x = abs(tower.x - enemy.x);
    // (1) Ersetze die nächste Zeile durch den Abstand
    // in y und den Test.
    false
}

// Feuere einen Schuss ab.
fn attack(game, tower) {
    for enemy in game.enemies {
        // (2) Schreib hier: Ist dieser Gegner ein Ziel,
        // triff ihn. `return enemy;` beendet dann die
        // Schleife.

    }
    // Es gab kein Ziel.
    ()
}

// Das läuft, nachdem alle Türme gefeuert haben.
fn remove_defeated(game) {
    let staying = [];
    for enemy in game.enemies {
        // (3) Setze ein if um die nächste Zeile: Bisher
        // bleibt jeder Gegner.
        staying.push(enemy);
    }
    game.enemies = staying;
}
