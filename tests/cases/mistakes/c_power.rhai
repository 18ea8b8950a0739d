fn on_start(game) {
    let dx = 3;
    print(dx ^ 2);
}
