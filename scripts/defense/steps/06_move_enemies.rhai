// Step 6: one step towards the core.

fn move_enemy(enemy, core) {
    let dx = core.x - enemy.x;
    let dy = core.y - enemy.y;
    // Closing the larger gap first looks like heading straight for the core.
    if abs(dx) > abs(dy) {
        enemy.x += sign(dx);
    } else {
        enemy.y += sign(dy);
    }
}
