// Step 14: Timer

// Start or stop the timer "round", so that it fits the
// game.
fn update_timer(game) {
}
