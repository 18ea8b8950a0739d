// Levels. Each is a file in the folder levels/, and has these values unless it says otherwise.

const PLENTY = 9999;    // a stock that never runs out

const USUAL_LEVEL = #{
    title: "My level",
    story: "",
    // "campaign", "free" or "own": where the menu lists it.
    shelf: "own",
    // "hacking", "defense", "classic" or "duel"
    game: "hacking",
    rows: [],
    // How many cells of each state, and how many of each power-up, the player may place.
    stock: #{},
    energy: 0,
    // The generations that an attacker has.
    time: 300,
    // In percent: of the occupied cells that must be viruses, or of the data that must survive.
    share: 50,
    least_viruses: 100,
    // Where each side may place, as [x, y, width, height].
    attack_zone: [0, 0, 80, 60],
    defence_zone: [0, 0, 80, 60],
    // Viruses that come later, each as #{generation, x, y}.
    arrivals: [],
    // The script plays the other side this many times, once every `opponent_pause` generations.
    opponent_moves: 0,
    opponent_pause: 30,
};

fn fields() {
    #{
        level: USUAL_LEVEL,
        // Its place in game.levels, or -1 for one that a player made.
        level_number: -1,
        stock: #{},
        data_at_start: 0,
    }
}

fn start_level(game, written, number) {
    let level = USUAL_LEVEL + written;
    game.reset();
    game.level = level;
    game.level_number = number;
    game.set_rows(0, 0, level.rows);
    game.data_at_start = game.count("data");
    game.max_energy = level.energy;
    game.energy = level.energy;
    for name in level.stock.keys() { game.stock[name] = level.stock[name]; }
    if level.game == "duel" { game.players = 2; }
    pick_first_tool(game);
    aim_opponent(game);
    game.phase = "briefing";
}

// A plain copy of the level that is being played or edited.
fn level_as_map(game) {
    let level = game.level.to_map();
    level.stock = level.stock.to_map();
    level.arrivals = level.arrivals.map(|arrival| arrival.to_map());
    level
}

fn stock_of(game, name) {
    game.stock[name] ?? 0
}

// "attack", "defence", or "both" in free play.
fn side_of_player(game) {
    switch game.level.game {
        "hacking" => "attack",
        "defense" => "defence",
        "duel" => if game.player == 1 { "attack" } else { "defence" },
        _ => "both",
    }
}

fn zone_of(game, side) {
    if side == "attack" { game.level.attack_zone } else { game.level.defence_zone }
}

fn lies_in(zone, x, y) {
    x >= zone[0] && x < zone[0] + zone[2] && y >= zone[1] && y < zone[1] + zone[3]
}

// Viruses come in pairs, because a lone one dies.
fn drop_viruses(game, x, y) {
    for row in [y, y + 1] {
        if game.is_inside(x, row) && game.cell(x, row) in ["empty", "data"] { game.set_cell(x, row, "virus"); }
    }
    game.ripple(x, y, 4, "red");
}

fn bring_arrivals(game) {
    for arrival in game.level.arrivals {
        if arrival.generation == game.generation { drop_viruses(game, arrival.x, arrival.y); }
    }
}

fn arrivals_to_come(game) {
    game.level.arrivals.filter(|arrival| arrival.generation > game.generation)
}
