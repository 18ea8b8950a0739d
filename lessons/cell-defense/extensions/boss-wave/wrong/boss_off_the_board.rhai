// Caught by: Every enemy has an edge cell of its own
// The right edge is taken to be game.width, which is one cell too far.

fn make_boss_wave(game, number) {
    if number !in [5, 10, 15] { return []; }
    [
        #{ x: 0, y: 10, hp: 40, speed: 2, symbol: "B" },
        #{ x: game.width, y: 10, hp: 40, speed: 2, symbol: "B" },
    ]
}
