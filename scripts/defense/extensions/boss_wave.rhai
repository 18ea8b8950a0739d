// Extension: every fifth wave has bosses, with quick guards from the far side.

const BOSS_EVERY = 5;

fn make_boss_wave(game, number) {
    if number % BOSS_EVERY != 0 { return []; }
    let edge = edge_cells(game);
    let first = game.random(0, edge.len() - 1);
    let enemies = [];
    for i in 0..number / BOSS_EVERY {
        let place = edge[(first + 4 * i) % edge.len()];
        enemies.push(#{ x: place.x, y: place.y, hp: 120, speed: 1, symbol: "star" });
    }
    // The guards make the player split the defence.
    for i in 0..number / 2 + 2 {
        let place = edge[(first + edge.len() / 2 + i) % edge.len()];
        enemies.push(#{ x: place.x, y: place.y, hp: 10, speed: 3, symbol: "triangle" });
    }
    enemies
}
