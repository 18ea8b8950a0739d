// Extension: gliders as missiles.

fn missile_note() {
    "A glider flies away from the core and explodes among the first enemies it meets."
}

fn explode(game, glider) {
    let victims = game.enemies.filter(|enemy| enemy.hp > 0 && in_range(glider, enemy));
    if victims.is_empty() { return false; }
    for enemy in victims { enemy.hp -= glider.damage; }
    // A glider always fits in the 3 by 3 cells around its middle.
    for y in glider.y - 1..=glider.y + 1 {
        for x in glider.x - 1..=glider.x + 1 { game.set_cell(x, y, "dead"); }
    }
    true
}
