// Does all the damage first, and tidies up afterwards.

fn reset_core(game) {
    game.core.hp = CORE_LIFE;
    game.core.max_hp = game.core.hp;
}

fn damage_core(game) {
    for enemy in game.enemies {
        if enemy.x == game.core.x && enemy.y == game.core.y { game.core.hp -= enemy.damage; }
    }
    game.enemies.retain(|enemy| !is_core(game, enemy.x, enemy.y));
    if game.core.hp <= 0 {
        game.core.hp = 0;
        game.phase = "over";
    }
}
