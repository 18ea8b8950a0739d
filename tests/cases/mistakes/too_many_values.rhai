fn double(x) { x * 2 }

fn on_start(game) {
    print(double(1, 2));
}
