// Caught by: Pause stops the timer, and Resume starts it
// The timer is started but never stopped.

fn update_timer(game) {
    if game.phase != "running" { return; }
    if game.auto && game.timers("round") == 0 { game.start_timer("round", game.round_time); }
}
