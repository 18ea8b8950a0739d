// Step 15: difficulty, effects, and a layout for narrow screens.

const NARROW = 600;

fn life_percent(difficulty) {
    switch difficulty {
        "easy" => 70,
        "hard" => 120,
        _ => 100,
    }
}

fn show_hit(game, enemy, damage) {
    if enemy.hp > 0 {
        game.ripple(enemy.x, enemy.y, 1, "white");
    } else {
        game.burst(enemy.x, enemy.y, "orange");
        game.popup(enemy.x, enemy.y, `${enemy.points}`, "white");
    }
}

fn choose_layout(width) {
    if width < NARROW { "below" } else { "side" }
}
