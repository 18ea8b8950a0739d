fn count(n) {
    count(n + 1)
}

fn on_start(game) {
    count(0);
}
