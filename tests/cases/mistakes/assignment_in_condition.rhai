fn on_start(game) {
    let x = 1;
    if x = 3 { print(x); }
}
