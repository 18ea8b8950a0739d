// Caught by: A hit shows an effect on the enemy
// x and y are swapped in the effect.

fn life_percent(difficulty) {
    if difficulty == "easy" { return 50; }
    if difficulty == "hard" { return 200; }
    100
}

fn show_hit(game, enemy, damage) {
    game.popup(enemy.y, enemy.x, `-${damage}`, "red");
}

fn choose_layout(width) {
    if width >= 600 { return "side"; }
    "below"
}
