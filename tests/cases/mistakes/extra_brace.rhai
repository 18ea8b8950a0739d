fn on_start(game) {
    print(1);
}
}
