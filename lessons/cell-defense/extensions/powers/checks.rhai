check("Each power has a note", || {
    for kind in ["tub", "boat", "beehive"] {
        let note = power_note(kind);
        let text = `power_note("${kind}") should give a sentence.`;
        expect(type_of(note) == "string" && note != "", text);
    }
});

check_generated("A tub slows all enemies in range", 10, |game| {
    game.set_rows(5, 3, [".O.", "O.O", ".O."]);
    for x in 1..=11 { game.enemies.push(new_enemy(x, game.random(0, 8), 5)); }
}, |game| {
    let near = game.enemies.filter(|enemy| in_range(tower("tub"), enemy));
    use_power(game, tower("tub"));
    expect_places(game, game.enemies.filter(|enemy| enemy.slowed), near, "The slowed enemies");
});

check("A tub leaves other enemies alone", || {
    let game = field(20, 30);
    game.enemies = [new_enemy(0, 0, 5)];
    game.enemies[0].slowed = true;
    given("An enemy far away has been slowed by another tub.");
    use_power(game, tower("tub"));
    expect_equal(game.enemies[0].slowed, true, "enemy.slowed");
    expect_levels("tub", 20, 30, 20, 30);
});

check("A boat makes energy, up to the maximum", || {
    expect_levels("boat", 20, 30, 22, 30);
    expect_levels("boat", MAX_ENERGY - 1, 30, MAX_ENERGY, 30);
});

check("A beehive mends the core, up to the maximum", || {
    expect_levels("beehive", 20, 30, 20, 31);
    expect_levels("beehive", 20, CORE_LIFE, 20, CORE_LIFE);
});

private fn tower(kind) {
    #{ kind: kind, x: 6, y: 4, range: POWER_RANGE }
}

private fn field(energy, hp) {
    let game = new_game(13, 9);
    game.max_energy = MAX_ENERGY;
    game.energy = energy;
    game.core = #{ x: 10, y: 7, hp: hp, max_hp: CORE_LIFE };
    game
}

private fn expect_levels(kind, energy, hp, energy_after, hp_after) {
    let game = field(energy, hp);
    use_power(game, tower(kind));
    let text = `The energy, from ${energy}, after the power of a ${kind}`;
    expect_equal(game.energy, energy_after, text);
    expect_equal(game.core.hp, hp_after, `The core's hp, from ${hp}, after the power of a ${kind}`);
}
