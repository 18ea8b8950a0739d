// Caught by: Beaten enemies are not hit again
// A shot is wasted on an enemy that another tower has already beaten.

fn in_range(tower, enemy) {
    abs(tower.x - enemy.x) + abs(tower.y - enemy.y) <= tower.range
}

fn attack(game, tower) {
    for enemy in game.enemies {
        if in_range(tower, enemy) {
            enemy.hp -= tower.damage;
            return enemy;
        }
    }
    ()
}

fn remove_defeated(game) {
    game.enemies.retain(|enemy| enemy.hp > 0);
}
