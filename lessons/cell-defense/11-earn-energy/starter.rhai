// Step 11: Earning energy

// This runs after all towers have fired.
fn earn_energy(game, shots) {
    let worth = 0;
    for shot in shots {
        // (1) Write here: for a hit, add to worth.

    }
    // (2) Write here: add as much as there is room for.

    // (3) Change the next line: give what was added.
    0
}
