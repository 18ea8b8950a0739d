fn on_start(game) {
    for i in 0..3 {
        print(i);
    }
