// Schritt 2: Leere Zellen

// Der nächste Zustand einer "empty"-Zelle.
fn next_empty(around) {
    // Schreib hier: Fall 1 und 2, jeweils mit return.

    // Die letzte Zeile ist für Fall 3.
    "empty"
}
