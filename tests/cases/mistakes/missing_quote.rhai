fn on_start(game) {
    game.say("Hello);
}
