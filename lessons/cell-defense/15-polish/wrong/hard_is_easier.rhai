// Caught by: Easy is easier and hard is harder
// The percentages are the wrong way round, so hard enemies have less life.

fn life_percent(difficulty) {
    if difficulty == "easy" { return 150; }
    if difficulty == "hard" { return 50; }
    100
}

fn show_hit(game, enemy, damage) {
    game.popup(enemy.x, enemy.y, `-${damage}`, "red");
}

fn choose_layout(width) {
    if width >= 600 { return "side"; }
    "below"
}
