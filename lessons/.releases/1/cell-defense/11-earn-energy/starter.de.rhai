// Schritt 11: Energie verdienen

// Gib Energie für die Treffer in `shots`.
// Liefere, wie viel dazukam.
fn earn_energy(game, shots) {
    0
}
