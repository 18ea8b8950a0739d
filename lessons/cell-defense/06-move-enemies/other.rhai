// Walks up or down first, then sideways.

fn move_enemy(enemy, core) {
    if enemy.y < core.y {
        enemy.y += 1;
    } else if enemy.y > core.y {
        enemy.y -= 1;
    } else if enemy.x < core.x {
        enemy.x += 1;
    } else if enemy.x > core.x {
        enemy.x -= 1;
    }
}
