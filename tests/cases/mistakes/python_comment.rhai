fn on_start(game) {
    # count the cells
    print(1);
}
