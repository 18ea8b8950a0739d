fn on_start(game) {
    count = 0;
    print(count);
}
