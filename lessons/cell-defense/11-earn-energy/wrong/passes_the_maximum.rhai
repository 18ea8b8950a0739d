// Caught by: Energy stops at the maximum
// The energy is added without looking at the maximum.

fn earn_energy(game, shots) {
    let hits = shots.filter(|shot| shot.hit).len();
    let earned = hits * ENERGY_PER_HIT;
    game.energy += earned;
    earned
}
