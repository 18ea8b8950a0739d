fn on_start(game) {
    game.say("Score " + str(3));
}
