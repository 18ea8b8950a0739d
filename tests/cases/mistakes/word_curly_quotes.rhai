fn on_start(game) {
    game.phase = “running”;
    game.say(„Los geht es“);
}
