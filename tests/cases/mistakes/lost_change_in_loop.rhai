fn on_start(game) {
    let enemies = [#{ hp: 3 }];
    for enemy in enemies {
        enemy.hp -= 1;
    }
    print(enemies);
}
