// Step 9: Defence cells

// This runs whenever the cells have changed.
fn mark_towers(game, shields, pulses) {
    // (1) Write here: remove the old marks.

    for shield in shields {
        let x = shield.x;
        let y = shield.y;
        // (2) Write here: (x, y) is its top left cell.

    }
    for pulse in pulses {
        for dy in -1..=1 {
            for dx in -1..=1 {
                let x = pulse.x + dx;
                let y = pulse.y + dy;
                // (3) Write here: (x, y) is one of the
                // 9 cells of the square.

            }
        }
    }
}
