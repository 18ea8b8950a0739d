// Caught by: No two enemies share a cell
// Each enemy picks a cell by itself, so two can pick the same one.

fn make_wave(game, number) {
    let places = game.shuffled(edge_cells(game));
    let enemies = [];
    while enemies.len() < number + 2 {
        let place = game.pick(places);
        enemies.push(#{ x: place.x, y: place.y, hp: 6, speed: game.random(1, 4), symbol: "V" });
    }
    enemies
}
