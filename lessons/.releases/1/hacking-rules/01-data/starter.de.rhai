// Schritt 1: Daten

// Der nächste Zustand einer "data"-Zelle.
fn next_data(around) {
    "data"
}
