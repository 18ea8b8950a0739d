// Schritt 11: Energie verdienen

// Das läuft, nachdem alle Türme gefeuert haben.
fn earn_energy(game, shots) {
    let worth = 0;
    for shot in shots {
        // (1) Schreib hier: Erhöhe worth bei einem
        // Treffer.

    }
    // (2) Schreib hier: Gib so viel Energie dazu, wie
    // Platz ist.

    // (3) Ändere die nächste Zeile: Liefere, was
    // dazukam.
    0
}
