// Erweiterung: Muster mit Kräften

// Was macht "tub" (Wanne), "boat" (Boot) oder "beehive"
// (Bienenstock)?
// "" heißt, dass das Muster keine Kraft hat.
fn power_note(kind) {
    ""
}

// Der Turm hat kind, x, y und range.
fn use_power(game, tower) {
}
