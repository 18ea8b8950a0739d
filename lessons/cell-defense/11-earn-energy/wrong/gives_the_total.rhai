// Caught by: Every hit earns energy
// It gives the whole energy instead of what was added.

fn earn_energy(game, shots) {
    let hits = shots.filter(|shot| shot.hit).len();
    let room = game.max_energy - game.energy;
    let earned = min(hits * ENERGY_PER_HIT, room);
    game.energy += earned;
    game.energy
}
