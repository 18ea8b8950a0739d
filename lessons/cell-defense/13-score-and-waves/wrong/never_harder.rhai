// Caught by: Every wave is harder than the one before
// Dividing first rounds the growth down to 0, so the waves stay the same.

const GROWTH = 5;

fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            game.score += enemy.points;
            enemy.points = 0;
        }
    }
}

fn advance_wave(game) {
    if !game.enemies.is_empty() { return; }
    if game.wave == LAST_WAVE { game.phase = "over"; } else { start_wave(game, game.wave + 1); }
}

fn wave_life(hp, wave) {
    let waves_before = wave - 1;
    hp + GROWTH / 100 * hp * waves_before
}
