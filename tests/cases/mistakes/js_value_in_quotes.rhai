fn on_start(game) {
    let wave = 1;
    game.say("Wave ${wave}");
}
