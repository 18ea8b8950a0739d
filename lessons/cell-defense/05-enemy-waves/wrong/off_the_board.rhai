// Caught by: Every enemy stands on the edge
// The right edge is taken to be game.width, which is one cell too far.

fn make_wave(game, number) {
    let places = game.shuffled(edge_cells(game));
    let enemies = [];
    while enemies.len() < number + 2 {
        let place = places.pop();
        enemies.push(#{ x: game.width, y: place.y, hp: 6, speed: game.random(1, 4), symbol: "V" });
    }
    enemies
}
