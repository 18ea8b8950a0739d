// Step 5: the enemies of a wave.

// Cells from one enemy to the next along the edge.
const SPACING = 2;

fn make_wave(game, number) {
    let edge = edge_cells(game);
    // A wave stands side by side, so that the player can see where to build.
    let first = game.random(0, edge.len() - 1);
    let enemies = [];
    for i in 0..number + 2 {
        let place = edge[(first + i * SPACING) % edge.len()];
        enemies.push(enemy_number(i, place.x, place.y));
    }
    enemies
}

// Most enemies walk. Longer waves bring quick, weak ones and slow, tough ones.
private fn enemy_number(i, x, y) {
    if i % 5 == 4 { return #{ x: x, y: y, hp: 30, speed: 1, symbol: "hexagon" }; }
    if i % 4 == 3 { return #{ x: x, y: y, hp: 8, speed: 4, symbol: "triangle" }; }
    #{ x: x, y: y, hp: 18, speed: 2, symbol: "diamond" }
}
