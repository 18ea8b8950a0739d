fn on_start(game) {
    const lives = 3;
    lives -= 1;
    print(lives);
}
