let score = 0;

fn on_start(game) {
    print(score);
}
