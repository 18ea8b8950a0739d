// Schritt 4: Muster setzen

// Warum passt das Muster hier nicht? Liefere "", wenn
// es passt.
fn placing_problem(game, rows, x, y) {
    let cells = cells_of(rows, x, y);
    for cell in cells {
        if !game.is_inside(cell.x, cell.y) {
            return "Es ragt über den Rand.";
        }
        // (1) Schreib hier: Drei weitere Gründe.

    }
    let cost = cells.len() * CELL_COST;
    // (2) Schreib hier: Den Test der Kosten.

    // Ändere dann die nächste Zeile zu "".
    "Muster setzen kommt in Schritt 4."
}

// Jemand hat mit diesem Muster geklickt.
fn place_pattern(game, rows, x, y) {
    if placing_problem(game, rows, x, y) == "" {
        for cell in cells_of(rows, x, y) {
            // (3) Schreib hier: Bau diese Zelle.

        }
    }
}

// Fertig: Listet auf, wo die Einsen eines Musters
// landen, wenn seine Ecke oben links bei (x, y) liegt.
// Die Nullen sind egal.
fn cells_of(rows, x, y) {
    let cells = [];
    let dy = 0;
    for row in rows {
        let dx = 0;
        for number in row {
            if number == 1 {
                cells.push(#{ x: x + dx, y: y + dy });
            }
            dx += 1;
        }
        dy += 1;
    }
    cells
}
