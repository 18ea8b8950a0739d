// Caught by: Other seeds give other places
// The edge cells are not shuffled, so every wave stands in the same corner.

fn make_wave(game, number) {
    let places = edge_cells(game);
    let enemies = [];
    while enemies.len() < number + 2 {
        let place = places.pop();
        enemies.push(#{ x: place.x, y: place.y, hp: 6, speed: game.random(1, 4), symbol: "V" });
    }
    enemies
}
