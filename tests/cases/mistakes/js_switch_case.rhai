fn on_start(game) {
    switch (game.tool) {
        case "wall": print(1);
    }
}
