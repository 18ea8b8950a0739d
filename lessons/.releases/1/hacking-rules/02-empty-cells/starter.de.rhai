// Schritt 2: Leere Zellen

// Der nächste Zustand einer "empty"-Zelle.
fn next_empty(around) {
    "empty"
}
