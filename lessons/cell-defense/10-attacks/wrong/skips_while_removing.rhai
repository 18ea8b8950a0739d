// Caught by: All beaten enemies are removed
// Removing an enemy moves the next one into its place, where the loop skips it.

fn in_range(tower, enemy) {
    abs(tower.x - enemy.x) + abs(tower.y - enemy.y) <= tower.range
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
    let i = 0;
    while i < game.enemies.len() {
        if game.enemies[i].hp <= 0 { game.enemies.remove(i); }
        i += 1;
    }
}
