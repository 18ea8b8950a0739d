fn in_range(tower, enemy) {
    let close_sideways = abs(tower.x - enemy.x) <= tower.range;
    let close_up_or_down = abs(tower.y - enemy.y) <= tower.range;
    close_sideways && close_up_or_down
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
