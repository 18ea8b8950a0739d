fn on_start(game) {
    game.phase = 'running';
}
