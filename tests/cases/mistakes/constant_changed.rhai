const LIVES = 3;

fn on_start(game) {
    LIVES -= 1;
}
