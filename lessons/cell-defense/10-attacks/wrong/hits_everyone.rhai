// Caught by: A tower hits only one enemy
// The loop goes on after the first hit.

fn in_range(tower, enemy) {
    abs(tower.x - enemy.x) + abs(tower.y - enemy.y) <= tower.range
}

fn attack(game, tower) {
    let target = ();
    for enemy in game.enemies {
        if enemy.hp > 0 && in_range(tower, enemy) {
            enemy.hp -= tower.damage;
            target = enemy;
        }
    }
    target
}

fn remove_defeated(game) {
    game.enemies.retain(|enemy| enemy.hp > 0);
}
