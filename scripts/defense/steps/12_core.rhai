// Step 12: the core takes damage, and the game can be lost.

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
    // An enemy that stayed on the core would strike again in every round.
    game.enemies = marching;
    if game.core.hp == 0 { game.phase = "over"; }
}
