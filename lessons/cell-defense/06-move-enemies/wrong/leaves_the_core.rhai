// Caught by: An enemy on the core stays
// The last case is a plain else, so an enemy on the core walks off it.

fn move_enemy(enemy, core) {
    if enemy.y < core.y {
        enemy.y += 1;
    } else if enemy.y > core.y {
        enemy.y -= 1;
    } else if enemy.x < core.x {
        enemy.x += 1;
    } else {
        enemy.x -= 1;
    }
}
