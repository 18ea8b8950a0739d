// Picks the weakest enemy, and builds a new list of the survivors.

fn in_range(tower, enemy) {
    let steps = abs(enemy.x - tower.x) + abs(enemy.y - tower.y);
    steps < tower.range + 1
}

fn attack(game, tower) {
    let target = ();
    for enemy in game.enemies {
        if enemy.hp <= 0 || !in_range(tower, enemy) { continue; }
        if target == () || enemy.hp < target.hp { target = enemy; }
    }
    if target != () { target.hp = max(0, target.hp - tower.damage); }
    target
}

fn remove_defeated(game) {
    let living = [];
    for enemy in game.enemies {
        if enemy.hp >= 1 { living.push(enemy); }
    }
    game.enemies = living;
}
