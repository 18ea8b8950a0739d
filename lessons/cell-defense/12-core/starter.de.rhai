// Schritt 12: Kern und Spielende

// Ein neues Spiel beginnt mit einem heilen Kern.
fn reset_core(game) {
    // (1) Schreib hier: Zwei Zeilen.

}

// Das läuft, nachdem sich die Gegner bewegt haben.
fn damage_core(game) {
    let staying = [];
    for enemy in game.enemies {
        // true, wenn dieser Gegner auf dem Kern steht
        let on_core = is_core(game, enemy.x, enemy.y);
        // (2) Schreib ein if mit else: Der Gegner
        // schlägt zu, sonst bleibt er. Bisher bleibt
        // jeder.
        staying.push(enemy);
    }
    game.enemies = staying;
    // (3) Schreib hier: Ist das Spiel vorbei?

}
