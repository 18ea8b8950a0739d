check("A new game has full energy", || {
    for levels in [[7, 0], [0, 50], [MAX_ENERGY + 30, MAX_ENERGY + 50]] {
        let game = game_with(levels[0], levels[1]);
        let before = game.copy();
        reset_energy(game);
        expect_equal(game.max_energy, MAX_ENERGY, "game.max_energy");
        expect_equal(game.energy, MAX_ENERGY, "game.energy");
        expect_unchanged(game, before, ["energy", "max_energy", "placed"]);
    }
});

check("A cell costs energy", || {
    for energy in [MAX_ENERGY, 37, CELL_COST + 1, CELL_COST] {
        let game = game_with(energy, MAX_ENERGY);
        let before = game.copy();
        expect_equal(pay_for_cell(game, 3, 7), true, `pay_for_cell with ${energy} energy`);
        expect_equal(game.energy, energy - CELL_COST, `The energy left of ${energy}`);
        expect_equal(game.placed.len(), 1, "The number of keys in game.placed");
        expect_unchanged(game, before, ["energy", "placed"]);
    }
});

check("Energy never falls below 0", || {
    for energy in [CELL_COST - 1, 1, 0] {
        let game = game_with(energy, MAX_ENERGY);
        let before = game.copy();
        given(`The energy is ${game.energy}, and a cell costs ${CELL_COST}.`);
        expect_equal(pay_for_cell(game, 3, 7), false, "pay_for_cell(game, 3, 7)");
        expect_equal(game.energy, energy, "game.energy");
        expect_unchanged(game, before);
    }
});

check("A cell that was refused gives no refund", || {
    let game = game_with(0, MAX_ENERGY);
    given("With no energy, the player cannot pay for (3, 7). Later, a cell there is erased.");
    pay_for_cell(game, 3, 7);
    refund_cell(game, 3, 7);
    expect_equal(game.energy, 0, "game.energy");
});

check("Erasing a new cell gives its cost back", || {
    let game = game_with(50, MAX_ENERGY);
    given("With 50 energy, the player pays for (3, 7) and (4, 7), then erases (3, 7).");
    pay_for_cell(game, 3, 7);
    pay_for_cell(game, 4, 7);
    expect_refund(game, 3, 7, 50 - CELL_COST);
    given("Then the player erases (4, 7) too.");
    expect_refund(game, 4, 7, 50);
});

check("A refund stops at the maximum", || {
    for most in [MAX_ENERGY, 60, MAX_ENERGY + 50] {
        for room in [1, 0, CELL_COST - 1, CELL_COST, CELL_COST + 1] {
            let game = game_with(50, most);
            pay_for_cell(game, 3, 7);
            game.energy = most - room;
            given(`The energy is ${game.energy} of ${most}, and the player erases a new cell.`);
            expect_refund(game, 3, 7, min(game.energy + CELL_COST, most));
        }
    }
});

check("Cells that were born give nothing", || {
    let game = game_with(50, MAX_ENERGY);
    game.phase = "running";
    game.auto = false;
    game.enemies = [new_enemy(0, 0, 5)];
    game.core = #{ x: 15, y: 10, hp: CORE_LIFE, max_hp: CORE_LIFE };
    for x in 4..=6 { game.click(x, 8); }
    game.act("next");
    given("A row of three was drawn, and one round later it has turned.", game);
    let energy = game.energy;
    game.click(5, 7);
    expect_equal(game.energy, energy, "The energy after erasing (5, 7), which was born");
    game.click(5, 8);
    expect_equal(game.energy, energy, "The energy after erasing (5, 8), from the round before");
    expect_equal(game.population, 1, "The number of live cells");
});

check("Every cell has its own key", || {
    for other in [[11, 2], [12, 1], [1, 5], [6, 12], [1, 1], [12, 12], [2, 2], [2, 6], [6, 7]] {
        let game = game_with(50, MAX_ENERGY);
        pay_for_cell(game, 1, 12);
        let x = other[0];
        let y = other[1];
        given(`With 50 energy, the player pays for (1, 12), then erases (${x}, ${y}).`);
        expect_refund(game, x, y, 50 - CELL_COST);
    }
});

check_generated("Random drawing and erasing", 10, |game| {
    game.max_energy = MAX_ENERGY;
    game.energy = game.random(0, 8 * CELL_COST);
}, |game| {
    given(`The player begins with ${game.energy} energy and clicks at random.`);
    let total = game.energy;
    for i in 0..20 {
        let x = game.random(0, 3);
        let y = game.random(0, 2);
        if game.is_alive(x, y) {
            game.set_cell(x, y, "dead");
            refund_cell(game, x, y);
        } else if pay_for_cell(game, x, y) == true {
            game.set_cell(x, y, "alive");
        }
        let what = `The energy with ${game.population} cells on the board`;
        expect_equal(game.energy, total - game.population * CELL_COST, what);
    }
});

private fn game_with(energy, most) {
    let game = new_game();
    game.max_energy = most;
    game.energy = energy;
    game
}

private fn expect_refund(game, x, y, expected) {
    let before = game.copy();
    refund_cell(game, x, y);
    expect_equal(game.energy, expected, "game.energy");
    expect_unchanged(game, before, ["energy", "placed"]);
}
