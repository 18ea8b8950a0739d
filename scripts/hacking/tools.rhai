// What the player places. A level's stock says which tools there are.

const COSTS = #{ firewall: 2, antivirus: 1 };   // energy for each cell; the other states are free

const CELL = [[1]];
// A lone firewall or antivirus dies, and lines wear away. These two shapes last.
const CORNER = [[1, 1], [1, 0]];
const RING = [
    [0, 1, 1, 1, 1, 0],
    [1, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 1],
    [0, 1, 1, 1, 1, 0],
];

// The keys 1 to 9 pick them in this order.
const TOOLS = [
    #{ name: "empty", label: "Erase", state: "empty", shape: CELL },
    #{ name: "data", label: "Data", state: "data", shape: CELL },
    #{ name: "firewall", label: "Firewall", state: "firewall", shape: CELL },
    #{ name: "virus", label: "Virus", state: "virus", shape: CELL },
    #{ name: "antivirus", label: "Antivirus", state: "antivirus", shape: CELL },
    #{ name: "encrypted", label: "Encrypted", state: "encrypted", shape: CELL },
    #{ name: "firewall_l", label: "Firewall L", state: "firewall", shape: CORNER },
    #{ name: "antivirus_l", label: "Antivirus L", state: "antivirus", shape: CORNER },
    #{ name: "firewall_ring", label: "Firewall ring", state: "firewall", shape: RING },
];

fn tool_named(name) {
    TOOLS.find(|tool| tool.name == name)
}

fn pick_first_tool(game) {
    game.tool = switch side_of_player(game) {
        "attack" => "virus",
        "defence" => if may_use(game, "firewall") { "firewall_l" } else { "antivirus" },
        _ => "data",
    };
}

// `name` is a state or a power-up. In a duel, each side has only its own.
fn may_use(game, name) {
    if stock_of(game, name) == 0 { return false; }
    game.level.game != "duel" || (name in ["virus", "breach"]) == (player_here(game) == 1)
}

// The top-left corner of a tool's shape when the pointer is on its middle.
fn corner_for(tool, x, y) {
    #{ x: x - (tool.shape[0].len() - 1) / 2, y: y - (tool.shape.len() - 1) / 2 }
}

fn places_for(tool, x, y) {
    let corner = corner_for(tool, x, y);
    let places = [];
    for (row, down) in tool.shape {
        for (cell, right) in row {
            if cell == 1 { places.push(#{ x: corner.x + right, y: corner.y + down }); }
        }
    }
    places
}

fn cost_of(tool) {
    (COSTS[tool.state] ?? 0) * places_for(tool, 0, 0).len()
}

// Why a tool cannot be used there, or "" if it can.
fn refusal_for(game, tool, x, y) {
    let places = places_for(tool, x, y);
    if !may_use(game, tool.state) || stock_of(game, tool.state) < places.len() { return "You have too few of those left."; }
    if cost_of(tool) > game.energy { return "Not enough energy."; }
    let zone = zone_of(game, side_of_player(game));
    for place in places {
        if !game.is_inside(place.x, place.y) || !lies_in(zone, place.x, place.y) { return "You can only place inside your zone."; }
        let state = game.cell(place.x, place.y);
        if state == "virus" && game.level.game != "classic" { return "Viruses cannot be erased or built over."; }
        if state == "empty" && tool.state == "empty" { return "There is nothing to erase."; }
        if state != "empty" && tool.state != "empty" { return "That cell is taken."; }
    }
    ""
}

// Places all of the tool's shape or none of it, and gives the refusal.
fn use_tool(game, x, y) {
    if game.level.game == "duel" && !has_the_move(game) { return "Wait for your move."; }
    if game.tool in BLASTS { return use_blast(game, game.tool, x, y); }
    let tool = tool_named(game.tool);
    if tool == () { return "Pick a tool first."; }
    let refusal = refusal_for(game, tool, x, y);
    if refusal != "" { return refusal; }
    game.spend(cost_of(tool));
    for place in places_for(tool, x, y) {
        game.set_cell(place.x, place.y, tool.state);
        take_from_stock(game, tool.state);
    }
    ""
}

fn take_from_stock(game, name) {
    if game.stock[name] < PLENTY { game.stock[name] -= 1; }
}
