// Step 15: Polish

// `difficulty` is "easy", "normal" or "hard".
fn life_percent(difficulty) {
    // (1) Write here: "easy" and "hard".

    100
}

// The enemy has just lost `damage` of its hp.
fn show_hit(game, enemy, damage) {
    let x = enemy.x;
    let y = enemy.y;
    // (2) Write here: an effect.

}

// `width` is the room for the game, in pixels.
fn choose_layout(width) {
    // (3) Replace the next line with a test of the
    // width.
    "below"
}
