// Schritt 15: Feinschliff

// `difficulty` ist "easy", "normal" oder "hard".
fn life_percent(difficulty) {
    100
}

// Der Gegner hat gerade `damage` seiner hp verloren.
fn show_hit(game, enemy, damage) {
}

// `width` ist der Platz für Spielfeld und Leiste
// zusammen, in Pixeln.
fn choose_layout(width) {
    "below"
}
