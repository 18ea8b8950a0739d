// Caught by: The glider is used up, and nothing else
// The cells of the glider stay, so it explodes again in every round.

fn missile_note() { "Boom." }

fn explode(game, glider) {
    let hits = 0;
    for enemy in game.enemies {
        if enemy.hp <= 0 || !in_range(glider, enemy) { continue; }
        enemy.hp -= glider.damage;
        hits += 1;
    }
    hits > 0
}
