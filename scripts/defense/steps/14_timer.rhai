// Step 14: the game runs by itself.

fn update_timer(game) {
    let should_run = game.auto && game.phase == "running";
    if !should_run {
        game.stop_timer("round");
    } else if game.timers("round") == 0 {
        // A second timer would double the speed.
        game.start_timer("round", game.round_time);
    }
}
