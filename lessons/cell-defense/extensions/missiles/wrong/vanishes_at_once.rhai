// Caught by: With no target it flies on
// The glider is removed even when it has hit nothing.

fn missile_note() { "Boom." }

fn explode(game, glider) {
    let hits = 0;
    for enemy in game.enemies {
        if enemy.hp <= 0 || !in_range(glider, enemy) { continue; }
        enemy.hp -= glider.damage;
        hits += 1;
    }
    game.set_rows(glider.x - 1, glider.y - 1, ["...", "...", "..."]);
    hits > 0
}
