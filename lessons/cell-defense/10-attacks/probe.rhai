// The enemies that a tower with range 3 can reach.
fn probe(game) {
    let tower = #{ x: 15, y: 10, range: 3, damage: 1 };
    game.enemies.filter(|enemy| in_range(tower, enemy)).map(|enemy| `(${enemy.x}, ${enemy.y})`)
}

fn catch_start(game) {
    game.set_rows(14, 10, ["OOO"]);
    game.enemies = [new_enemy(15, 7, 5), new_enemy(20, 10, 5)];
}

fn catch_tools() {
    [#{ name: "enemy", label: "Enemy" }]
}

fn catch_place(game, x, y, tool) {
    if has_enemy(game, x, y) {
        game.enemies.retain(|enemy| enemy.x != x || enemy.y != y);
    } else {
        game.enemies.push(new_enemy(x, y, 5));
    }
}

fn catch_example(game) {
    catch_start(game);
    catch_place(game, 18, 13, "enemy");
}
