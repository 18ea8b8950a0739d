// Uses if instead of switch, and shows the damage as a number.

fn life_percent(difficulty) {
    if difficulty == "easy" { return 50; }
    if difficulty == "hard" { return 200; }
    100
}

fn show_hit(game, enemy, damage) {
    game.popup(enemy.x, enemy.y, `-${damage}`, "red");
}

fn choose_layout(width) {
    if width >= 600 { return "side"; }
    "below"
}
