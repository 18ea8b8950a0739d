fn on_start(game) {
    fn double(x) { x * 2 }
}
