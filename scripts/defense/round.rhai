// One round: cells evolve, the scanner finds towers, towers attack, enemies move,
// the core takes damage, waves advance.

// What is left of the core counts too, so that a clean win beats a narrow one.
const POINTS_PER_CORE_LIFE = 10;
// How many cells the ring spreads when the core is struck.
const STRIKE_RIPPLE = 4;

fn play_round(game) {
    game.placed = [];
    evolve_cells(game);
    find_towers(game);
    // % gives what is left over after dividing, so this is true in every fourth round.
    if game.turn % POWER_EVERY == 0 { use_powers(game); }
    if game.countdown > 0 {
        game.countdown -= 1;
        return;
    }
    fight(game);
    // A board from a check may have no core. Then the enemies have nowhere to go.
    if !game.is_inside(game.core.x, game.core.y) { return; }
    march(game);
    strike_core(game);
    if game.phase != "over" { advance_wave(game); }
    if game.phase == "over" { finish_game(game); }
}

// A block heals a lost cell in one generation and could hold an enemy for ever.
// So nothing is born under an enemy, or on the cell it has just destroyed.
private fn evolve_cells(game) {
    // This runs rule.rhai for every cell.
    game.evolve();
    if game.is_alive(game.core.x, game.core.y) { game.set_cell(game.core.x, game.core.y, "dead"); }
    for enemy in game.enemies {
        game.set_cell(enemy.x, enemy.y, "dead");
        for cell in enemy.bitten { game.set_cell(cell.x, cell.y, "dead"); }
    }
}

private fn use_powers(game) {
    for enemy in game.enemies { enemy.slowed = false; }
    for tower in game.still_lifes { use_power(game, tower); }
}

private fn fight(game) {
    let life_before = [];
    for enemy in game.enemies { life_before.push(enemy.hp); }
    fire_missiles(game);
    let shots = [];
    for tower in game.towers { shots.push(fire_tower(game, tower)); }
    show_hits(game, life_before);
    collect_energy(game, shots);
    count_points(game);
    remove_defeated(game);
}

private fn fire_missiles(game) {
    for glider in game.gliders {
        if explode(game, glider) {
            game.ripple(glider.x, glider.y, MISSILE_RANGE + 1, "white");
            game.burst(glider.x, glider.y, "yellow");
        }
    }
}

// Gives the shot, as earn_energy gets it.
private fn fire_tower(game, tower) {
    let target = attack(game, tower);
    let hit = target != ();
    if hit { game.beam(tower.x, tower.y, target.x, target.y, KINDS[tower.kind].colour); }
    #{ x: tower.x, y: tower.y, hit: hit }
}

// One effect for each enemy, however many towers have hit it.
private fn show_hits(game, life_before) {
    for (enemy, i) in game.enemies {
        if enemy.hp < life_before[i] { show_hit(game, enemy, life_before[i] - enemy.hp); }
    }
}

private fn collect_energy(game, shots) {
    let earned = earn_energy(game, shots);
    if earned > 0 { game.popup(game.core.x, game.core.y - 1, `+${earned}`, "yellow"); }
}

private fn strike_core(game) {
    let life_before = game.core.hp;
    damage_core(game);
    if game.core.hp < life_before { game.ripple(game.core.x, game.core.y, STRIKE_RIPPLE, "red"); }
}

private fn finish_game(game) {
    // Until step 12 the core has no life to lose.
    let destroyed = game.core.max_hp > 0 && game.core.hp <= 0;
    if game.wave >= LAST_WAVE && !destroyed {
        game.outcome = "won";
        game.score += POINTS_PER_CORE_LIFE * game.core.hp;
    } else {
        game.outcome = "lost";
    }
    // What the game remembers outlasts it. recall gives the 0 if there is no best score yet.
    let best = game.recall(game.difficulty, 0);
    game.remember(game.difficulty, max(best, game.score));
}
