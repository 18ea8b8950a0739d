// The level editor. Levels are remembered on this machine, and travel as codes.

const MOST_LEVELS = 20;

// The numbers that the editor can change. Those `in_stock` are part of the level's stock.
const SETTINGS = [
    #{ name: "share", label: "Share to win", step: 5, most: 100, in_stock: false },
    #{ name: "least_viruses", label: "Least viruses", step: 50, most: 3000, in_stock: false },
    #{ name: "time", label: "Time", step: 50, most: 2000, in_stock: false },
    #{ name: "energy", label: "Energy", step: 5, most: 500, in_stock: false },
    #{ name: "opponent_moves", label: "Opponent's moves", step: 1, most: 50, in_stock: false },
    #{ name: "virus", label: "Viruses", step: 1, most: 99, in_stock: true },
    #{ name: "firewall", label: "Firewalls", step: 3, most: 99, in_stock: true },
    #{ name: "antivirus", label: "Antivirus cells", step: 1, most: 99, in_stock: true },
    #{ name: "purge", label: "Purges", step: 1, most: 9, in_stock: true },
    #{ name: "breach", label: "Breaches", step: 1, most: 9, in_stock: true },
    #{ name: "battery", label: "Batteries", step: 1, most: 9, in_stock: true },
];

const FIRST_STOCK = #{
    hacking: #{ virus: 6 },
    defense: #{ firewall: 12, antivirus: 9 },
};

fn fields() {
    #{
        // The place in SETTINGS of the number that is being changed.
        setting: 0,
        // The first corner of a zone that is being drawn.
        zone_corner: (),
    }
}

fn my_levels(game) {
    game.recall("my levels", [])
}

fn on_editor_action(game, words) {
    switch words[0] {
        "new" => open_editor(game, #{ title: free_title(game), stock: FIRST_STOCK.hacking }),
        "edit" => open_editor(game, level_as_map(game)),
        "switch_game" => switch_game(game),
        "next_setting" => game.setting = (game.setting + 1) % SETTINGS.len(),
        "less" => change_setting(game, -1),
        "more" => change_setting(game, 1),
        "test" => start_level(game, edited_level(game), -1),
        "save" => save_level(game, edited_level(game)),
        "delete" => delete_level(game),
        "share" => game.share(edited_level(game)),
    }
}

private fn open_editor(game, level) {
    start_level(game, level, -1);
    game.phase = "editing";
    game.tool = "data";
}

private fn free_title(game) {
    let taken = my_levels(game).map(|level| level.title);
    let number = 1;
    while `My level ${number}` in taken { number += 1; }
    `My level ${number}`
}

fn edit(game, x, y) {
    let tool = tool_named(game.tool);
    if tool == () { return draw_zone(game, x, y); }
    let corner = corner_for(tool, x, y);
    game.stamp(tool.shape, corner.x, corner.y, tool.state);
}

// The tools "attack_zone" and "defence_zone" take two clicks, on opposite corners.
private fn draw_zone(game, x, y) {
    let first = game.zone_corner;
    if first == () {
        game.zone_corner = #{ x: x, y: y };
        return game.say("Now click the opposite corner.");
    }
    game.level[game.tool] = [min(x, first.x), min(y, first.y), abs(x - first.x) + 1, abs(y - first.y) + 1];
    game.zone_corner = ();
}

private fn switch_game(game) {
    let next = if game.level.game == "hacking" { "defense" } else { "hacking" };
    game.level.game = next;
    game.level.stock = FIRST_STOCK[next];
    game.level.energy = if next == "defense" { 30 } else { 0 };
}

fn value_of(level, setting) {
    if setting.in_stock { level.stock.get(setting.name) ?? 0 } else { level[setting.name] }
}

private fn change_setting(game, direction) {
    let setting = SETTINGS[game.setting];
    let value = min(max(value_of(game.level, setting) + direction * setting.step, 0), setting.most);
    let holder = if setting.in_stock { game.level.stock } else { game.level };
    holder.set(setting.name, value);
}

private fn edited_level(game) {
    let level = level_as_map(game);
    level.rows = game.rows();
    level
}

private fn save_level(game, level) {
    let others = my_levels(game).filter(|other| other.title != level.title);
    if others.len() >= MOST_LEVELS { return game.say(`You can keep ${MOST_LEVELS} levels. Delete one first.`); }
    game.remember("my levels", others + [level]);
    game.say("Saved. It is in the menu now.");
}

private fn delete_level(game) {
    game.remember("my levels", my_levels(game).filter(|level| level.title != game.level.title));
    game.say("Deleted from the menu. Save puts it back.");
}

// A code can hold anything, so the level is first tried on a copy of the game.
fn on_code(game, data) {
    try {
        try_level(game.copy(), USUAL_LEVEL + data);
    } catch {
        return game.say("This code is not a level that can be played here.");
    }
    start_level(game, data + #{ title: free_title(game), shelf: "own" }, -1);
}

private fn try_level(game, level) {
    if level.game !in FIRST_STOCK { throw "not a game that the editor makes"; }
    for setting in SETTINGS {
        if value_of(level, setting) !in 0..=setting.most { throw "a number is out of range"; }
    }
    for number in level.attack_zone + level.defence_zone + level.stock.values() + [level.opponent_pause] {
        if number !in 0..=PLENTY { throw "a number is out of range"; }
    }
    if level.attack_zone.len() != 4 || level.defence_zone.len() != 4 { throw "a zone is incomplete"; }
    start_level(game, level, -1);
    for arrival in level.arrivals { drop_viruses(game, arrival.x, arrival.y); }
    game.next_turn();
}
