// Caught by: The range ends at exactly tower.range steps
// It compares with < instead of <=, so the range is one step short.

fn in_range(tower, enemy) {
    abs(tower.x - enemy.x) + abs(tower.y - enemy.y) < tower.range
}

fn attack(game, tower) {
    for enemy in game.enemies {
        if enemy.hp > 0 && in_range(tower, enemy) {
            enemy.hp -= tower.damage;
            return enemy;
        }
    }
    ()
}

fn remove_defeated(game) {
    game.enemies.retain(|enemy| enemy.hp > 0);
}
