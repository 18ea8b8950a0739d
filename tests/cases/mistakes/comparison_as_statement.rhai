fn on_start(game) {
    game.phase == "running";
    print(1);
}
