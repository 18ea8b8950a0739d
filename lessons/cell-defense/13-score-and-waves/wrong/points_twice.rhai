// Caught by: No enemy pays twice
// A beaten enemy pays again each time it is counted.

const GROWTH = 5;

fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            game.score += enemy.points;
        }
    }
}

fn advance_wave(game) {
    if !game.enemies.is_empty() { return; }
    if game.wave == LAST_WAVE { game.phase = "over"; } else { start_wave(game, game.wave + 1); }
}

fn wave_life(hp, wave) {
    let waves_before = wave - 1;
    hp + hp * GROWTH * waves_before / 100 + waves_before
}
