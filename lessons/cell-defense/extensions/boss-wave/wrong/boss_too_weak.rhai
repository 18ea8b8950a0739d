// Caught by: Waves 5, 10 and 15 have a boss
// No enemy has enough life to be a boss.

fn make_boss_wave(game, number) {
    if number !in [5, 10, 15] { return []; }
    [
        #{ x: 0, y: 10, hp: 30, speed: 2, symbol: "B" },
        #{ x: game.width - 1, y: 10, hp: 30, speed: 2, symbol: "B" },
    ]
}
