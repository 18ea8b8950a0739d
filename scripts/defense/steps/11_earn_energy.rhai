// Step 11: hits bring energy back.

fn earn_energy(game, shots) {
    let hits = shots.filter(|shot| shot.hit).len();
    let room = game.max_energy - game.energy;
    let earned = min(hits * ENERGY_PER_HIT, room);
    game.energy += earned;
    earned
}
