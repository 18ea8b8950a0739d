// Schritt 1: Daten

// Der nächste Zustand einer "data"-Zelle.
fn next_data(around) {
    // Schreib hier: Fall 1 und 2, jeweils mit return.

    // Ändere die nächste Zeile, für Fall 3.
    "data"
}
