// Caught by: One step, never a diagonal
// x and y have separate ifs, so both change in one step.

fn move_enemy(enemy, core) {
    if enemy.y < core.y {
        enemy.y += 1;
    } else if enemy.y > core.y {
        enemy.y -= 1;
    }
    if enemy.x < core.x {
        enemy.x += 1;
    } else if enemy.x > core.x {
        enemy.x -= 1;
    }
}
