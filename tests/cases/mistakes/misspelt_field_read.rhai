fn fields() {
    #{ score: 0, core: #{ x: 5, y: 5 }, enemies: [#{ x: 1, y: 2, hp: 3 }] }
}

fn on_start(game) {
    for enemy in game.enemies {
        if enemy.hpp <= 0 { print(enemy); }
    }
}
