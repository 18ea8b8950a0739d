fn on_start(game) {
    var x = 3;
}
