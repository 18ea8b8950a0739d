// Where the enemies are after one step.
fn probe(game) {
    for enemy in game.enemies { move_enemy(enemy, game.core); }
    game.enemies.map(|enemy| `(${enemy.x}, ${enemy.y})`)
}

fn catch_start(game) {
    game.core.x = 15;
    game.core.y = 10;
    game.enemies = [new_enemy(3, 8, 5)];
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
    catch_place(game, 11, 6, "enemy");
}
