// Schritt 15: Feinschliff

// `difficulty` ist "easy", "normal" oder "hard".
fn life_percent(difficulty) {
    // (1) Schreib hier: "easy" und "hard".

    100
}

// Der Gegner hat gerade `damage` seiner hp verloren.
fn show_hit(game, enemy, damage) {
    let x = enemy.x;
    let y = enemy.y;
    // (2) Schreib hier: Einen Effekt.

}

// `width` ist der Platz für das Spiel, in Pixeln.
fn choose_layout(width) {
    // (3) Ersetze die nächste Zeile durch einen Test
    // der Breite.
    "below"
}
