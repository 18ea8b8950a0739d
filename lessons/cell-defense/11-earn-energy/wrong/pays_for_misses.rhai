// Caught by: No hit, no energy
// Every tower earns energy, whether it has hit or not.

fn earn_energy(game, shots) {
    let hits = shots.len();
    let room = game.max_energy - game.energy;
    let earned = min(hits * ENERGY_PER_HIT, room);
    game.energy += earned;
    earned
}
