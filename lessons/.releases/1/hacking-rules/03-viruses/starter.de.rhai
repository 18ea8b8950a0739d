// Schritt 3: Viren

// Der nächste Zustand einer "virus"-Zelle.
fn next_virus(around) {
    "virus"
}
