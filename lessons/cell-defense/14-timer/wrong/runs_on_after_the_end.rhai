// Caught by: No timer before the launch or after the end
// Only a pause stops the timer, and the end of the game does not.

fn update_timer(game) {
    let should_run = game.auto && game.phase != "paused";
    if !should_run {
        game.stop_timer("round");
    } else if game.timers("round") == 0 {
        game.start_timer("round", game.round_time);
    }
}
