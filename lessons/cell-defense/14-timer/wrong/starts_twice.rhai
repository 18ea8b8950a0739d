// Caught by: Starting twice does not double the speed
// A timer is started without asking whether one is running.

fn update_timer(game) {
    let should_run = game.auto && game.phase == "running";
    if !should_run {
        game.stop_timer("round");
    } else {
        game.start_timer("round", game.round_time);
    }
}
