// Schritt 9: Abwehrzellen

// Das läuft immer, wenn sich Zellen geändert haben.
fn mark_towers(game, shields, pulses) {
    // (1) Schreib hier: Entferne die alten
    // Markierungen.

    for shield in shields {
        let x = shield.x;
        let y = shield.y;
        // (2) Schreib hier: (x, y) ist seine Zelle oben
        // links.

    }
    for pulse in pulses {
        for dy in -1..=1 {
            for dx in -1..=1 {
                let x = pulse.x + dx;
                let y = pulse.y + dy;
                // (3) Schreib hier: (x, y) ist eine der
                // 9 Zellen des Quadrats.

            }
        }
    }
}
