// Step 6: Movement

// Move the enemy one step towards the core.
fn move_enemy(enemy, core) {
}
