// Step 15: Polish

// `difficulty` is "easy", "normal" or "hard".
fn life_percent(difficulty) {
    100
}

// The enemy has just lost `damage` of its hp.
fn show_hit(game, enemy, damage) {
}

// `width` is the room for board and panel together, in
// pixels.
fn choose_layout(width) {
    "below"
}
