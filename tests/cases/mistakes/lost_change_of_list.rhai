fn fields() {
    #{ score: 0, core: #{ x: 5, y: 5 }, enemies: [#{ x: 1, y: 2, hp: 3 }] }
}

fn on_start(game) {
    let all = game.enemies;
    all.push(#{ x: 1, y: 1, hp: 1 });
}
