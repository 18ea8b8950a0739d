// Puts the enemies of a wave on the board.

fn fields() {
    // How many enemies the wave began with, and the rounds until it sets off.
    #{ wave_size: 0, countdown: 0 }
}

fn start_wave(game, number) {
    let enemies = [];
    for plan in plan_wave(game, number) { enemies.push(enlist(game, plan, number)); }
    game.enemies = enemies;
    game.wave = number;
    game.wave_size = enemies.len();
    if number > 1 {
        game.countdown = BREAK_ROUNDS;
        game.gain(BREAK_ENERGY);
    }
}

// Giving up the rest of a break earns points.
fn hurry_wave(game) {
    game.score += game.countdown * game.wave;
    game.countdown = 0;
}

// All cells along the edge, clockwise from the top left corner.
fn edge_cells(game) {
    let right = game.width - 1;
    let bottom = game.height - 1;
    let cells = [];
    for x in 0..right { cells.push(#{ x: x, y: 0 }); }
    for y in 0..bottom { cells.push(#{ x: right, y: y }); }
    for x in 0..right { cells.push(#{ x: right - x, y: bottom }); }
    for y in 0..bottom { cells.push(#{ x: 0, y: bottom - y }); }
    cells
}

private fn plan_wave(game, number) {
    let plans = sound_plans(game, "make_boss_wave", make_boss_wave(game, number));
    if plans.is_empty() { plans = sound_plans(game, "make_wave", make_wave(game, number)); }
    if !plans.is_empty() { return plans; }
    // Until there are waves, these two stand in.
    [new_enemy(0, 3, 18), new_enemy(game.width - 7, game.height - 1, 18)]
}

private fn sound_plans(game, name, result) {
    let plans = [];
    for plan in trusted_places(game, name, result) {
        if has_numbers(game, name, plan, ["hp", "speed"]) { plans.push(plan); }
    }
    plans
}

// An ordinary enemy, with everything that the game needs to know about it.
fn new_enemy(x, y, hp) {
    #{
        x: x,
        y: y,
        hp: hp,
        max_hp: hp,
        speed: TOP_SPEED,
        symbol: "triangle",
        is_boss: false,
        damage: ENEMY_DAMAGE,
        points: hp,
        slowed: false,
        // march.rhai keeps these.
        stride: 0,
        bitten: [],
        route: [],
        detours: 0,
    }
}

private fn enlist(game, plan, number) {
    let life = trusted(game, "wave_life", wave_life(plan.hp, number), plan.hp);
    let percent = trusted(game, "life_percent", life_percent(game.difficulty), 100);
    let enemy = new_enemy(plan.x, plan.y, max(1, life * percent / 100));
    enemy.speed = min(max(plan.speed, 1), TOP_SPEED);
    if "symbol" in plan { enemy.symbol = `${plan.symbol}`; }
    if plan.hp >= BOSS_LIFE {
        enemy.is_boss = true;
        enemy.damage = BOSS_DAMAGE;
    }
    enemy
}
