// Always stops the timer, and starts a fresh one if it is needed.

fn update_timer(game) {
    game.stop_timer("round");
    if game.phase != "running" { return; }
    if game.auto { game.start_timer("round", game.round_time); }
}
