// Caught by: Single rounds still work
// game.auto is not looked at, so the player cannot play by hand.

fn update_timer(game) {
    let should_run = game.phase == "running";
    if !should_run {
        game.stop_timer("round");
    } else if game.timers("round") == 0 {
        game.start_timer("round", game.round_time);
    }
}
