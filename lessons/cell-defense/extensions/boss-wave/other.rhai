// Twin bosses from the left and the right, always in the same places.

fn make_boss_wave(game, number) {
    if number !in [5, 10, 15] { return []; }
    [
        #{ x: 0, y: 10, hp: 40, speed: 2, symbol: "B" },
        #{ x: game.width - 1, y: 10, hp: 40, speed: 2, symbol: "B" },
    ]
}
