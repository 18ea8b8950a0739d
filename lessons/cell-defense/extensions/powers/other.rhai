// Asks before it adds.

fn power_note(kind) {
    #{ tub: "Slows.", boat: "Makes energy.", beehive: "Heals." }.get(kind) ?? ""
}

fn use_power(game, tower) {
    if tower.kind == "boat" { game.gain(2); }
    if tower.kind == "beehive" && game.core.hp < game.core.max_hp { game.core.hp += 1; }
    if tower.kind != "tub" { return; }
    for enemy in game.enemies { enemy.slowed = enemy.slowed || in_range(tower, enemy); }
}
