// Caught by: An enemy strikes only once
// The enemy stays on the core and does its damage again in every round.

fn reset_core(game) {
    game.core.hp = CORE_LIFE;
    game.core.max_hp = game.core.hp;
}

fn damage_core(game) {
    for enemy in game.enemies {
        if enemy.x == game.core.x && enemy.y == game.core.y { game.core.hp -= enemy.damage; }
    }
    if game.core.hp <= 0 {
        game.core.hp = 0;
        game.phase = "over";
    }
}
