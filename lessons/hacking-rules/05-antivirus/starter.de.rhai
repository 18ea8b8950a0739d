// Schritt 5: Antivirus

// Der nächste Zustand einer "antivirus"-Zelle.
fn next_antivirus(around) {
    // Schreib hier: Fall 1 und 2, jeweils mit return.

    // Ändere die nächste Zeile, für Fall 3.
    "antivirus"
}
