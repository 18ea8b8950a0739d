fn on_start(game) {
    let n = 2;
    game.say(f"Wave {n}");
}
