fn move_enemy(enemy, core) {
    let gap = core.x - enemy.x;
    enemy.x += sign(gap);
}
