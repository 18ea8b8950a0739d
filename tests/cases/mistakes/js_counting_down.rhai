fn on_start(game) {
    for (let i = 9; i >= 0; i--) {
        print(i);
    }
}
