// Caught by: The last wave ends the game
// There is always another wave, so the game cannot be won.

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
    start_wave(game, game.wave + 1);
}

fn wave_life(hp, wave) {
    let waves_before = wave - 1;
    hp + hp * GROWTH * waves_before / 100 + waves_before
}
