// Schritt 13: Punkte und Wellen

// Das läuft, nachdem alle Türme gefeuert haben.
fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            // (1) Schreib hier: Dieser Gegner zahlt,
            // aber nur einmal.

        }
    }
}

// Das läuft am Ende jeder Runde.
fn advance_wave(game) {
    if game.enemies.len() == 0 {
        // (2) Schreib hier: Beende das Spiel, oder
        // starte die nächste Welle.

    }
}

// Ein Gegner hat in Welle 1 `hp` Leben. Wie viel hat er
// in der Welle `wave`?
fn wave_life(hp, wave) {
    // (3) Ändere die nächste Zeile.
    hp
}
