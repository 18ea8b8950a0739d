check("Every hit earns energy", || {
    expect_earning(20, 100, [true, true, true]);
    expect_earning(0, 100, [true]);
    expect_earning(MAX_ENERGY, MAX_ENERGY + 50, [true, true]);
});

check("No hit, no energy", || {
    expect_earning(20, 100, [false, false]);
    expect_earning(20, 100, []);
});

check("A miss between two hits earns nothing", || {
    expect_earning(20, 100, [true, false, true]);
    expect_earning(20, 100, [false, true, false, true, false]);
});

check("Energy stops at the maximum", || {
    expect_earning(99, 100, [true, true, true]);
    expect_earning(60, 60, [true]);
    expect_earning(58, 60, [true, true]);
    expect_earning(57, 60, [true, true]);
});

check_generated("Random rounds", 30, |game| {
    game.max_energy = game.random(20, 300);
    game.energy = game.max_energy - game.random(0, 20);
}, |game| {
    let hits = [];
    for i in 0..game.random(0, 20) { hits.push(game.chance(0.7)); }
    expect_earning(game.energy, game.max_energy, hits);
});

// `hits` says for each tower whether its shot has hit.
private fn expect_earning(energy, most, hits) {
    let game = new_game();
    game.max_energy = most;
    game.energy = energy;
    let before = game.copy();
    let count = hits.filter(|hit| hit).len();
    let expected = min(energy + count * ENERGY_PER_HIT, most);
    given(`The energy is ${energy} of ${most}. Shots: ${hits.len()}. Hits among them: ${count}.`);
    let earned = earn_energy(game, hits.map(|hit, i| #{ x: 4 + i, y: 7, hit: hit }));
    expect_equal(game.energy, expected, "game.energy");
    let what = `What earn_energy gives when the energy goes from ${energy} to ${expected}`;
    expect_equal(earned, expected - energy, what);
    expect_unchanged(game, before, ["energy"]);
}
