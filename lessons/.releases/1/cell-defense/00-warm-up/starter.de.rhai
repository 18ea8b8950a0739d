// Schritt 0: Aufwärmen

// Wie viele der 8 Zellen um (x, y) leben?
fn count_neighbours(game, x, y) {
    let count = 0;
    // Hierher kommen deine zwei Schleifen.
    count
}

// Lebt die Zelle in der nächsten Runde?
// `alive` ist true, wenn sie jetzt lebt.
fn will_live(alive, neighbours) {
    alive
}
