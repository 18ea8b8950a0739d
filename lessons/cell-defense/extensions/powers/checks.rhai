check("Each power has a note", || {
    for kind in ["tub", "boat", "beehive"] {
        let note = power_note(kind);
        let text = `power_note("${kind}") should give a sentence.`;
        expect(type_of(note) == "string" && note != "", text);
    }
    let tub = power_note("tub");
    let is_the_same = tub == power_note("boat") && tub == power_note("beehive");
    expect(!is_the_same, "All three have the same note. Say what each one does.");
});

check_generated("A tub slows all enemies in range", 12, |game| {
    let small = field(20, MAX_ENERGY, 30, CORE_LIFE);
    for x in 1..=11 { small.enemies.push(new_enemy(x, game.random(0, 8), game.random(1, 30))); }
    small
}, |game| {
    let range = game.random(2, 6);
    let tub = #{ kind: "tub", x: game.random(2, 10), y: game.random(2, 6), range: range };
    let near = game.enemies.filter(|enemy| in_range(tub, enemy));
    let before = game.copy();
    use_power(game, tub);
    expect_places(game, game.enemies.filter(|enemy| enemy.slowed), near, "The slowed enemies");
    expect_unchanged(game, before, ["enemies.slowed"]);
});

check("A tub leaves other enemies alone", || {
    let game = field(20, MAX_ENERGY, 30, CORE_LIFE);
    game.enemies = [new_enemy(0, 0, 5)];
    game.enemies[0].slowed = true;
    given("An enemy far away has been slowed by another tub.");
    use_power(game, tower("tub"));
    expect_equal(game.enemies[0].slowed, true, "enemy.slowed");
});

check("A boat makes energy, up to the maximum", || {
    for most in [MAX_ENERGY, 60] {
        for energy in [20, most - 2, most - 1, most] {
            expect_levels(field(energy, most, 30, CORE_LIFE), "boat", min(energy + 2, most), 30);
        }
    }
});

check("A beehive mends the core, up to the maximum", || {
    for most in [CORE_LIFE, 60] {
        for hp in [30, most - 1, most] {
            expect_levels(field(20, MAX_ENERGY, hp, most), "beehive", 20, min(hp + 1, most));
        }
    }
});

private fn tower(kind) {
    #{ kind: kind, x: 6, y: 4, range: POWER_RANGE }
}

private fn field(energy, max_energy, hp, max_hp) {
    let game = new_game(13, 9);
    game.max_energy = max_energy;
    game.energy = energy;
    game.core = #{ x: 10, y: 7, hp: hp, max_hp: max_hp };
    game
}

private fn expect_levels(game, kind, energy, hp) {
    game.enemies = [new_enemy(5, 4, 5)];
    let before = game.copy();
    use_power(game, tower(kind));
    let text = `The energy, from ${before.energy}, after the power of a ${kind}`;
    expect_equal(game.energy, energy, text);
    text = `The core's hp, from ${before.core.hp}, after the power of a ${kind}`;
    expect_equal(game.core.hp, hp, text);
    expect_unchanged(game, before, ["energy", "core.hp"]);
}
