// Step 12: Core and game over

// A new game begins with a healthy core.
fn reset_core(game) {
}

// This runs in every round, after the enemies have
// moved.
fn damage_core(game) {
}
