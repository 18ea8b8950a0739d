fn on_mouse(game) {
}
