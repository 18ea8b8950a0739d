// Step 11: Earning energy

// Add energy for the hits among `shots`.
// Give how much was added.
fn earn_energy(game, shots) {
    0
}
