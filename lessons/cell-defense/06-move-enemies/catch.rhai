fn move_enemy(enemy, core) {
    let dx = core.x - enemy.x;
    let dy = core.y - enemy.y;
    if abs(dx) > abs(dy) { enemy.x += sign(dx); }
    if abs(dx) < abs(dy) { enemy.y += sign(dy); }
}
