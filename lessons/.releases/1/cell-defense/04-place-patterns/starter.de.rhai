// Schritt 4: Muster setzen
// `rows` ist ein Muster wie
// [[0, 1, 0], [1, 0, 1], [0, 1, 0]].

// Warum passt das Muster hier nicht?
// Liefere "", wenn es passt.
fn placing_problem(game, rows, x, y) {
    "Muster setzen kommt in Schritt 4."
}

// Baue das Muster, aber nur, wenn es kein Problem gibt.
fn place_pattern(game, rows, x, y) {
}
