// Looks at the board after every change and keeps what it finds, so that drawing stays quick.

// The other shapes that the scanner knows, with their rows joined by slashes.
const SHAPES = #{
    ".O./O.O/.O.": "tub",
    "OO./O.O/.O.": "boat", ".OO/O.O/.O.": "boat", ".O./O.O/OO.": "boat", ".O./O.O/.OO": "boat",
    ".OO./O..O/.OO.": "beehive", ".O./O.O/O.O/.O.": "beehive",
    ".O./..O/OOO": "glider", ".O./O../OOO": "glider", "OOO/..O/.O.": "glider",
    "OOO/O../.O.": "glider", "..O/O.O/.OO": "glider", "O../O.O/OO.": "glider",
    ".OO/O.O/..O": "glider", "OO./O.O/O..": "glider", "O.O/.OO/.O.": "glider",
    "O.O/OO./.O.": "glider", ".O./.OO/O.O": "glider", ".O./OO./O.O": "glider",
    "O../.OO/OO.": "glider", "..O/OO./.OO": "glider", "OO./.OO/O..": "glider",
    ".OO/OO./..O": "glider",
};

const MOST_TOWERS_IN_FORECAST = 8;

fn fields() {
    #{
        // The fingerprint of the board at the last scan, or () to scan again in any case.
        scanned: (),
        towers: [],
        still_lifes: [],
        gliders: [],
        births: [],
        deaths: [],
        armed: false,
    }
}

fn scan_board(game) {
    // Until there is a maximum, building is free.
    if game.max_energy == 0 { game.energy = MAX_ENERGY; }
    // Ranges and life bars appear once a tower can reach anything at all.
    let reaches = in_range(#{ x: 0, y: 0, range: 3 }, #{ x: 1, y: 0 });
    game.armed = trusted(game, "in_range", reaches, false);
    find_towers(game);
    make_forecast(game);
}

fn find_towers(game) {
    if game.scanned == game.fingerprint() { return; }
    game.scanned = game.fingerprint();
    let shields = trusted_places(game, "find_shields", find_shields(game));
    let pulses = trusted_places(game, "find_pulses", find_pulses(game));
    mark_towers(game, shields, pulses);
    game.towers = shields.map(|at| tower_at(at, "shield", SHIELD_RANGE, SHIELD_DAMAGE))
        + pulses.map(|at| tower_at(at, "pulse", PULSE_RANGE, PULSE_DAMAGE));
    find_shapes(game);
}

private fn tower_at(place, kind, range, damage) {
    #{ kind: kind, x: place.x, y: place.y, range: range, damage: damage }
}

private fn find_shapes(game) {
    let rows = game.rows();
    let still_lifes = [];
    let gliders = [];
    for cell in game.cells("alive") {
        if game.mark_at(cell.x, cell.y) != "" { continue; }
        let shape = shape_from(game, rows, cell);
        if shape == () || !has_power(game, shape.kind) { continue; }
        if shape.kind == "glider" {
            let damage = MISSILE_DAMAGE + MISSILE_DAMAGE_PER_WAVE * game.wave;
            gliders.push(tower_at(shape, "glider", MISSILE_RANGE, damage));
        } else {
            still_lifes.push(shape);
        }
    }
    game.still_lifes = still_lifes;
    game.gliders = gliders;
}

// An extension switches a shape on by giving a note about it.
fn has_power(game, kind) {
    if kind == "glider" { return trusted(game, "missile_note", missile_note(), "") != ""; }
    trusted(game, "power_note", power_note(kind), "") != ""
}

// The shape that stands alone and whose top row begins with this cell, or ().
private fn shape_from(game, rows, cell) {
    let y = cell.y;
    if game.count("alive", cell.x - 1, y - 1, 3, 1) > 0 { return (); }
    for x in max(0, cell.x - 2)..=cell.x {
        if game.count("alive", x - 1, y, cell.x - x + 1, 1) > 0 { continue; }
        for size in [[3, 3], [4, 3], [3, 4]] {
            let inside = game.count("alive", x, y, size[0], size[1]);
            if inside != game.count("alive", x - 1, y - 1, size[0] + 2, size[1] + 2) { continue; }
            let kind = SHAPES.get(cut_out(rows, x, y, size[0], size[1]));
            if kind != () { return #{ kind: kind, x: x + 1, y: y + 1, range: POWER_RANGE }; }
        }
    }
    ()
}

private fn cut_out(rows, x, y, width, height) {
    let text = rows[y].sub_string(x, width);
    for row in rows.extract(y + 1, height - 1) { text += "/" + row.sub_string(x, width); }
    text
}

// A forecast takes time, and nobody could read one in a running game or among many towers.
private fn make_forecast(game) {
    let births = [];
    let deaths = [];
    if game.timers("round") == 0 && game.towers.len() <= MOST_TOWERS_IN_FORECAST {
        for y in 0..game.height {
            if game.count("alive", 0, y - 1, game.width, 3) == 0 { continue; }
            for x in 0..game.width {
                if game.count("alive", x - 1, y - 1, 3, 3) == 0 || !will_change(game, x, y) {
                    continue;
                }
                if game.is_alive(x, y) { deaths.push([x, y]); } else { births.push([x, y]); }
            }
        }
    }
    game.births = births;
    game.deaths = deaths;
}

private fn will_change(game, x, y) {
    let alive = game.is_alive(x, y);
    let neighbours = trusted(game, "count_neighbours", count_neighbours(game, x, y), 0);
    trusted(game, "will_live", will_live(alive, neighbours), alive) != alive
}
