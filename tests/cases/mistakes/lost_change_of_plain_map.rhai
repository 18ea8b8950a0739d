fn hit(enemy) {
    enemy.hp -= 1;
}

fn on_start(game) {
    let boss = #{ hp: 9 };
    hit(boss);
    print(boss);
}
