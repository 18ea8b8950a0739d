// Caught by: The same seed gives the same wave
// The place comes from the clock instead of from the chance of the game.

const SPACING = 2;

fn make_wave(game, number) {
    let edge = edge_cells(game);
    let first = game.clock + game.turn;
    let enemies = [];
    for i in 0..number + 2 {
        let place = edge[(first + i * SPACING) % edge.len()];
        enemies.push(enemy_number(i, place.x, place.y));
    }
    enemies
}

private fn enemy_number(i, x, y) {
    if i % 5 == 4 { return #{ x: x, y: y, hp: 30, speed: 1, symbol: "hexagon" }; }
    if i % 4 == 3 { return #{ x: x, y: y, hp: 8, speed: 4, symbol: "triangle" }; }
    #{ x: x, y: y, hp: 18, speed: 2, symbol: "diamond" }
}
