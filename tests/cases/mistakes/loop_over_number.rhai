fn on_start(game) {
    for x in game.width { print(x); }
}
