fn on_start(game) {
    print([1, 2].includes(2));
}
