// Caught by: An effect changes nothing else
// show_hit takes the damage from the enemy a second time.

fn life_percent(difficulty) {
    if difficulty == "easy" { return 50; }
    if difficulty == "hard" { return 200; }
    100
}

fn show_hit(game, enemy, damage) {
    enemy.hp -= damage;
    game.popup(enemy.x, enemy.y, `-${damage}`, "red");
}

fn choose_layout(width) {
    if width >= 600 { return "side"; }
    "below"
}
