// Looks at the board after every change and keeps what it finds, so that drawing stays quick.
// The shapes of the extensions are in shapes.rhai, and the forecast is in forecast.rhai.

fn fields() {
    #{
        // The fingerprint of the board at the last scan, or () to scan again in any case.
        scanned: (),
        towers: [],
        // Towers that a check has put on its board. They have no cells for a scan to find.
        given_towers: [],
        // Whether towers can fire yet. Ranges and life bars appear once they can.
        armed: false,
    }
}

fn scan_board(game) {
    // Until step 2 sets a maximum, building is free.
    if game.max_energy == 0 { game.energy = MAX_ENERGY; }
    // Step 10 is written once a tower reaches the cell beside it.
    game.armed = in_range(#{ x: 0, y: 0, range: 3 }, #{ x: 1, y: 0 });
    if !game.given_towers.is_empty() { game.armed = true; }
    find_towers(game);
    make_forecast(game);
}

fn find_towers(game) {
    // A fingerprint is a number that changes whenever a cell does.
    if game.scanned == game.fingerprint() { return; }
    game.scanned = game.fingerprint();
    let shields = only_on_board(game, "find_shields", find_shields(game));
    let pulses = only_on_board(game, "find_pulses", find_pulses(game));
    mark_towers(game, shields, pulses);
    let towers = game.given_towers;
    for place in shields { towers.push(tower_at(place, "shield", SHIELD_RANGE, SHIELD_DAMAGE)); }
    for place in pulses { towers.push(tower_at(place, "pulse", PULSE_RANGE, PULSE_DAMAGE)); }
    game.towers = towers;
    find_shapes(game);
}

fn tower_at(place, kind, range, damage) {
    #{ kind: kind, x: place.x, y: place.y, range: range, damage: damage }
}
