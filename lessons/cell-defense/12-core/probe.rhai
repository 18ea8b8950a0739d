// What is left of the core and of the enemies.
fn probe(game) {
    damage_core(game);
    `Core: ${game.core.hp}. Enemies left: ${game.enemies.len()}.`
}

fn catch_start(game) {
    game.core = #{ x: 15, y: 10, hp: CORE_LIFE, max_hp: CORE_LIFE };
    game.enemies = [new_enemy(15, 10, 5), new_enemy(8, 4, 5)];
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
    catch_place(game, 4, 10, "enemy");
}
