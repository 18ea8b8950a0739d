// Step 6: Movement

// Move the enemy one step towards the core.
fn move_enemy(enemy, core) {
    // Write here: four cases. The enemy is left of the
    // core, right of it, above it or below it.

}
