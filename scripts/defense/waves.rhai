// Puts the enemies of a wave on the board.

// Until step 5 makes waves, two enemies with this much life stand in.
const STAND_IN_LIFE = 18;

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
    // Before the first wave, the player has all the time they want.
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

// The enemies as the steps have designed them.
private fn plan_wave(game, number) {
    let plans = only_on_board(game, "make_boss_wave", make_boss_wave(game, number));
    if plans.is_empty() { plans = only_on_board(game, "make_wave", make_wave(game, number)); }
    if !plans.is_empty() { return plans; }
    [new_enemy(0, 3, STAND_IN_LIFE), new_enemy(game.width - 7, game.height - 1, STAND_IN_LIFE)]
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
        // march.rhai keeps these: the speed saved up for the next step, the cell just
        // destroyed, the way round a wall, and how often it has looked for one.
        stride: 0,
        bitten: [],
        route: [],
        detours: 0,
    }
}

// Makes a whole enemy from a plan, with the life that wave and difficulty give it.
private fn enlist(game, plan, number) {
    let life = wave_life(plan.hp, number) * life_percent(game.difficulty) / 100;
    let enemy = new_enemy(plan.x, plan.y, max(1, life));
    enemy.speed = min(max(plan.speed, 1), TOP_SPEED);
    if "symbol" in plan { enemy.symbol = `${plan.symbol}`; }
    if plan.hp >= BOSS_LIFE {
        enemy.is_boss = true;
        enemy.damage = BOSS_DAMAGE;
    }
    enemy
}
