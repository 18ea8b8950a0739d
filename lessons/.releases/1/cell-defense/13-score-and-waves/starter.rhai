// Step 13: Score and waves

// This runs in every round, after the towers have
// fired.
fn count_points(game) {
}

// This runs at the end of every round.
fn advance_wave(game) {
}

// How much life has an enemy in this wave, if it has
// `hp` in wave 1?
fn wave_life(hp, wave) {
    hp
}
