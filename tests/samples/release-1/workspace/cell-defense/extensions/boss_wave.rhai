// Extension: Your boss wave

// The enemies of a boss wave, or [] for an ordinary
// wave.
fn make_boss_wave(game, number) {
    []
}
