// Schritt 3: Viren

// Der nächste Zustand einer "virus"-Zelle.
fn next_virus(around) {
    // Schreib hier: Fall 1 und 2, jeweils mit return.

    // Ändere die nächste Zeile, für Fall 3.
    "virus"
}
