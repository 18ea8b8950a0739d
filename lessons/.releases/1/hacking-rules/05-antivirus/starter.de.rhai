// Schritt 5: Antivirus

// Der nächste Zustand einer "antivirus"-Zelle.
fn next_antivirus(around) {
    "antivirus"
}
