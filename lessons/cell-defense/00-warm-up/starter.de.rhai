// Schritt 0: Aufwärmen

// Wie viele der 8 Zellen um (x, y) leben?
fn count_neighbours(game, x, y) {
    let count = 0;
    // dx und dy sind -1, 0 und 1. So besuchen die
    // Schleifen ein Quadrat aus 3 mal 3 Zellen.
    for dy in -1..=1 {
        for dx in -1..=1 {
            let is_middle = dx == 0 && dy == 0;
            // (1) Schreib hier: Erhöhe count um 1, wenn
            // die Zelle bei (x + dx, y + dy) lebt und
            // nicht die Mitte ist.

        }
    }
    count
}

// Lebt die Zelle in der nächsten Runde? `alive` ist
// true, wenn sie jetzt lebt. `neighbours` ist eine
// Zahl.
fn will_live(alive, neighbours) {
    // (2) Ersetze die nächste Zeile durch die Regel von
    // Life.
    alive
}
