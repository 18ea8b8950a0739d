fn on_start(game) {
    let typed = "3";
    if typed == 3 { print(1); }
}
