fn on_start(game) {
    game.phase = "running";
    if game.phase == "runing" { print(1); }
}
