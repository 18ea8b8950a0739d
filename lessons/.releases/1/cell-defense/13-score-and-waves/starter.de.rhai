// Schritt 13: Punkte und Wellen

// Das läuft in jeder Runde, nachdem die Türme gefeuert
// haben.
fn count_points(game) {
}

// Das läuft am Ende jeder Runde.
fn advance_wave(game) {
}

// Wie viel Leben hat ein Gegner in dieser Welle, wenn
// er in Welle 1 `hp` hat?
fn wave_life(hp, wave) {
    hp
}
