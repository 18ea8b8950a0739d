// Schritt 4: Firewalls

// Der nächste Zustand einer "firewall"-Zelle.
fn next_firewall(around) {
    "firewall"
}
