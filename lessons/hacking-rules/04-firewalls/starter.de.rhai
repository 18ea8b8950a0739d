// Schritt 4: Firewalls

// Der nächste Zustand einer "firewall"-Zelle.
fn next_firewall(around) {
    // Schreib hier: Fall 1 und 2, jeweils mit return.

    // Ändere die nächste Zeile, für Fall 3.
    "firewall"
}
