// Shuffles the edge and deals its cells out.

fn make_wave(game, number) {
    let places = game.shuffled(edge_cells(game));
    let enemies = [];
    while enemies.len() < number + 2 {
        let place = places.pop();
        enemies.push(#{ x: place.x, y: place.y, hp: 6, speed: game.random(1, 4), symbol: "V" });
    }
    enemies
}
