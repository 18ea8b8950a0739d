// A small network to try the rules on: data on the right, an outbreak on the left, guards between.

const GENERATION_TIME = 250;    // milliseconds
const NARROW = 700;             // pixels

const NETWORK = [
    "...............E................",
    "...............E................",
    "..V............E...DD.....D.....",
    "...............E...DD...........",
    "................................",
    "...............FF........DDD....",
    "...............F................",
    "................................",
    "...............E....D...........",
    "...............E................",
    "....V..........E.........DD.....",
    "....V..........E........D..D....",
    "...............E.........DD.....",
    "...............E................",
    "................................",
    "...............AA...DD..........",
    "...............A....D......DD...",
    "...........................DD...",
    "..FFFF.........E................",
    "...............E................",
    "........A......E................",
    "...............E................",
];

const TOOLS = [
    #{ state: "empty", label: "Erase" },
    #{ state: "data", label: "Data" },
    #{ state: "firewall", label: "Firewall" },
    #{ state: "virus", label: "Virus" },
    #{ state: "antivirus", label: "Antivirus" },
    #{ state: "encrypted", label: "Encrypted" },
];

fn on_start(game) {
    game.set_rows(0, 0, NETWORK);
    game.tool = "virus";
}

fn on_click(game, x, y) {
    if game.tool != "" { game.set_cell(x, y, game.tool); }
}

fn on_drag(game, x, y) {
    on_click(game, x, y);
}

fn on_action(game, action) {
    switch action {
        "step" => game.next_turn(),
        "run" => game.start_timer("generation", GENERATION_TIME),
        "pause" => game.stop_timer("generation"),
        "reset" => {
            game.reset();
            on_start(game);
        }
    }
}

fn on_turn(game) {
    game.evolve();
}

fn draw(game, view) {
    if view.width < NARROW { view.layout = "below"; }
    view.stat("Generation", game.generation);
    view.stat("Data", game.count("data"));
    view.stat("Viruses", game.count("virus"));
    view.button("Step", "step", #{ key: "n", primary: true });
    if game.timers("generation") == 0 {
        view.button("Run", "run", #{ key: "space" });
    } else {
        view.button("Pause", "pause", #{ key: "space" });
    }
    view.button("Reset", "reset", #{ key: "r" });
    for (tool, index) in TOOLS { view.tool(tool.label, tool.state, #{ key: index + 1, state: tool.state }); }
}
