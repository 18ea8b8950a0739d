fn reset_core(game) {
    game.core.max_hp = CORE_LIFE;
    game.core.hp = CORE_LIFE;
}

fn damage_core(game) {
    let core = game.core;
    for enemy in game.enemies {
        if enemy.x == core.x && enemy.y == core.y { core.hp = max(core.hp - enemy.damage, 0); }
    }
    game.enemies.retain(|enemy| enemy.x != core.x && enemy.y != core.y);
    if core.hp == 0 { game.phase = "over"; }
}
