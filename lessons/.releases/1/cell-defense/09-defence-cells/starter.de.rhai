// Schritt 9: Abwehrzellen
// `shields` und `pulses` sind Listen wie
// [#{ x: 3, y: 1 }].

// Markiere die Zellen aller Türme und keine anderen.
fn mark_towers(game, shields, pulses) {
}
