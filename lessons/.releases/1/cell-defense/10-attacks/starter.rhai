// Step 10: Attacks

// Can the tower reach this enemy?
fn in_range(tower, enemy) {
    false
}

// Fire one shot.
// Give the enemy that was hit, or () if there was none.
fn attack(game, tower) {
    ()
}

// This runs after all towers have fired.
fn remove_defeated(game) {
}
