// Caught by: The last step lands on the core
// The enemy moves by its speed instead of by 1, and jumps over the core.

fn move_enemy(enemy, core) {
    if enemy.y < core.y {
        enemy.y += enemy.speed;
    } else if enemy.y > core.y {
        enemy.y -= enemy.speed;
    } else if enemy.x < core.x {
        enemy.x += enemy.speed;
    } else if enemy.x > core.x {
        enemy.x -= enemy.speed;
    }
}
