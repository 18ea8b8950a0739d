// One round: cells evolve, the scanner finds towers, towers attack, enemies move,
// the core takes damage, waves advance.

fn play_round(game) {
    game.placed = [];
    evolve_cells(game);
    find_towers(game);
    // A board from a check may have no core. Then there is nothing to fight for.
    if !game.is_inside(game.core.x, game.core.y) { return; }
    if game.turn % POWER_EVERY == 0 { use_powers(game); }
    if game.countdown > 0 {
        game.countdown -= 1;
        return;
    }
    fight(game);
    march(game);
    strike_core(game);
    if game.phase != "over" { advance_wave(game); }
    if game.phase == "over" { finish_game(game); }
}

// A block heals a lost cell in one generation and could hold an enemy for ever.
// So nothing is born under an enemy, or on the cell it has just destroyed.
private fn evolve_cells(game) {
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
    let life_before = game.enemies.map(|enemy| enemy.hp);
    fire_missiles(game);
    let shots = [];
    for tower in game.towers { shots.push(fire_tower(game, tower)); }
    for (enemy, i) in game.enemies {
        if enemy.hp < life_before[i] { show_hit(game, enemy, life_before[i] - enemy.hp); }
    }
    let earned = trusted(game, "earn_energy", earn_energy(game, shots), 0);
    if earned > 0 { game.popup(game.core.x, game.core.y - 1, `+${earned}`, "yellow"); }
    count_points(game);
    remove_defeated(game);
}

private fn fire_tower(game, tower) {
    let target = attack(game, tower);
    let hit = target != () && has_numbers(game, "attack", target, ["x", "y"]);
    if hit { game.beam(tower.x, tower.y, target.x, target.y, KINDS[tower.kind].colour); }
    #{ x: tower.x, y: tower.y, hit: hit }
}

private fn fire_missiles(game) {
    for glider in game.gliders {
        if trusted(game, "explode", explode(game, glider), false) {
            game.ripple(glider.x, glider.y, MISSILE_RANGE + 1, "white");
            game.burst(glider.x, glider.y, "yellow");
        }
    }
}

private fn strike_core(game) {
    let life_before = game.core.hp;
    damage_core(game);
    if game.core.hp < life_before { game.ripple(game.core.x, game.core.y, 4, "red"); }
}

private fn finish_game(game) {
    let destroyed = game.core.max_hp > 0 && game.core.hp <= 0;
    let won = game.wave >= LAST_WAVE && !destroyed;
    game.outcome = if won { "won" } else { "lost" };
    // What is left of the core counts too, so that a clean win beats a narrow one.
    if won { game.score += 10 * game.core.hp; }
    let best = game.recall(game.difficulty, 0);
    game.remember(game.difficulty, max(best, game.score));
}
