// Step 13: points, and one wave after another.

// Every wave adds this many percent of an enemy's first life.
const GROWTH = 5;

fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            game.score += enemy.points;
            // It may still be in the list next time, and must not pay again.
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
    // Dividing whole numbers rounds down, so weak enemies need the extra 1 a wave.
    hp + hp * GROWTH * waves_before / 100 + waves_before
}
