// Caught by: Other waves are left alone
// The number of the wave is not looked at.

fn make_boss_wave(game, number) {
    [
        #{ x: 0, y: 10, hp: 40, speed: 2, symbol: "B" },
        #{ x: game.width - 1, y: 10, hp: 40, speed: 2, symbol: "B" },
    ]
}
