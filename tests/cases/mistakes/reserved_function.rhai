fn spawn(game) {
}
