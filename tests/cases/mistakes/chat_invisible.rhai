fn on_start(game) {
    let x​ = 3;
}
