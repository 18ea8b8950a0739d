fn double(x) { x * 2 }

fn on_start(game) {
    print(duoble(2));
}
