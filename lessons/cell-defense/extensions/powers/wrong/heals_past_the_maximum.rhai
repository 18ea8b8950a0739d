// Caught by: A beehive mends the core, up to the maximum
// The beehive heals without looking at the maximum.

const BOAT_ENERGY = 2;
const BEEHIVE_LIFE = 1;

fn power_note(kind) {
    switch kind {
        "tub" => "A tub slows the enemies near it to half their speed.",
        "boat" => "A boat makes energy, slowly but all the time.",
        "beehive" => "A beehive mends the core, little by little.",
        _ => "",
    }
}

fn use_power(game, tower) {
    switch tower.kind {
        "tub" => slow_enemies(game, tower),
        "boat" => game.energy = min(game.energy + BOAT_ENERGY, game.max_energy),
        "beehive" => game.core.hp += BEEHIVE_LIFE,
    }
}

private fn slow_enemies(game, tub) {
    for enemy in game.enemies {
        if in_range(tub, enemy) { enemy.slowed = true; }
    }
}
