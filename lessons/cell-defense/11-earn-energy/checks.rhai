check("Every hit earns energy", || expect_earning(20, 100, [true, true, true]));

check("No hit, no energy", || {
    expect_earning(20, 100, []);
    expect_earning(20, 100, [false, false]);
    expect_earning(20, 100, [false, true, false, true]);
});

check("Energy stops at the maximum", || {
    expect_earning(99, 100, [true, true, true]);
    expect_earning(60, 60, [true]);
});

check_generated("Random rounds", 20, |game| {
    game.max_energy = game.random(10, 30);
    game.energy = game.max_energy - game.random(0, 8);
}, |game| {
    let hits = [];
    for i in 0..game.random(0, 8) { hits.push(game.chance(0.6)); }
    expect_earning(game.energy, game.max_energy, hits);
});

private fn expect_earning(energy, most, hits) {
    let game = new_game();
    game.max_energy = most;
    game.energy = energy;
    let expected = min(energy + hits.filter(|hit| hit).len() * ENERGY_PER_HIT, most);
    let earned = earn_energy(game, hits.map(|hit| #{ x: 4, y: 7, hit: hit }));
    let text = `The energy, from ${energy} of ${most}, after the hits ${hits}`;
    expect_equal(game.energy, expected, text);
    let what = `What earn_energy gives when the energy goes from ${energy} to ${expected}`;
    expect_equal(earned, expected - energy, what);
}
