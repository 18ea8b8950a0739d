// Caught by: Straight at the core, from all four sides
// Only enemies that are left of the core or above it move.

fn move_enemy(enemy, core) {
    if enemy.y < core.y {
        enemy.y += 1;
    } else if enemy.x < core.x {
        enemy.x += 1;
    }
}
