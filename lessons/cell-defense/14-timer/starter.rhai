// Step 14: Timer

// This runs whenever something may have changed, such
// as after every button press.
fn update_timer(game) {
    // Write here: if the timer should run, start it
    // unless it runs already. Otherwise stop it.

}
