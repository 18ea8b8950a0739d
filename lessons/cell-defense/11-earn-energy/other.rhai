// Adds hit by hit, and compares with the energy before.

fn earn_energy(game, shots) {
    let before = game.energy;
    for shot in shots {
        if shot.hit { game.energy += ENERGY_PER_HIT; }
    }
    if game.energy > game.max_energy { game.energy = game.max_energy; }
    game.energy - before
}
