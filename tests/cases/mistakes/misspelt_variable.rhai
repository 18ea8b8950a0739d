fn on_start(game) {
    let count = 1;
    print(cuont);
}
