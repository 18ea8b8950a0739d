// Caught by: No rounds after the end
// The phase is never set to "over", so the rounds go on.

fn reset_core(game) {
    game.core.max_hp = CORE_LIFE;
    game.core.hp = CORE_LIFE;
}

fn damage_core(game) {
    let marching = [];
    for enemy in game.enemies {
        if is_core(game, enemy.x, enemy.y) {
            game.core.hp = max(game.core.hp - enemy.damage, 0);
        } else {
            marching.push(enemy);
        }
    }
    game.enemies = marching;
}
