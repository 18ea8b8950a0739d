fn fields() {
    #{ score: 0, core: #{ x: 5, y: 5 }, enemies: [#{ x: 1, y: 2, hp: 3 }] }
}

fn on_start(game) {
    game.enemies.push(#{ x: 0, y: 0, hp: 1 });
    game.enemies.sort();
}
