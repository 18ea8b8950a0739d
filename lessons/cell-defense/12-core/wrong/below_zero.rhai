// Caught by: Life never falls below 0
// The life jumps past 0, so the test for exactly 0 never ends the game.

fn reset_core(game) {
    game.core.max_hp = CORE_LIFE;
    game.core.hp = CORE_LIFE;
}

fn damage_core(game) {
    let marching = [];
    for enemy in game.enemies {
        if is_core(game, enemy.x, enemy.y) {
            game.core.hp -= enemy.damage;
        } else {
            marching.push(enemy);
        }
    }
    game.enemies = marching;
    if game.core.hp == 0 { game.phase = "over"; }
}
