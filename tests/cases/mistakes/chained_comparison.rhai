fn on_start(game) {
    let x = 4;
    if 0 < x < 9 { print(x); }
}
