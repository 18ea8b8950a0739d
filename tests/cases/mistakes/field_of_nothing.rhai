fn fields() {
    #{ score: 0, core: #{ x: 5, y: 5 }, enemies: [#{ x: 1, y: 2, hp: 3 }] }
}

fn on_start(game) {
    let boss = game.enemies.find(|enemy| enemy.hp > 9);
    print(boss.x);
}
