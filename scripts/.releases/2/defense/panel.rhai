// The panel beside the board, and the dialogs. A part appears when its step is written.

const PHASES = #{
    start: #{ label: "Start", colour: "grey" },
    setup: #{ label: "Setup", colour: "blue" },
    running: #{ label: "Running", colour: "green" },
    paused: #{ label: "Paused", colour: "yellow" },
    over: #{ label: "Game over", colour: "red" },
};

const PHASE_BUTTONS = [
    #{ label: "Launch", action: "launch" },
    #{ label: "Pause", action: "pause" },
    #{ label: "Resume", action: "resume" },
];

const PATTERN_LABELS = #{
    pulse: "Pulse", block: "Block", tub: "Tub", boat: "Boat", beehive: "Beehive", glider: "Glider",
};

const MOST_LISTED = 4;

fn draw_panel(game, view) {
    let layout = choose_layout(view.width);
    if type_of(layout) == "string" && layout in ["side", "below", "device"] {
        view.layout = layout;
    } else {
        view.text(`choose_layout should give "side" or "below", but it gave ${layout.to_debug()}.`);
    }
    if game.complaint != "" {
        view.badge("Check your code", "red");
        view.text(game.complaint);
    }
    draw_status(game, view);
    if game.phase != "start" && game.phase != "over" { draw_buttons(game, view); }
    draw_tools(game, view);
    draw_scanner(game, view);
}

private fn draw_status(game, view) {
    if game.phase != "running" || !is_same(first_phase(), "running") {
        let phase = PHASES.get(game.phase) ?? #{ label: game.phase, colour: "grey" };
        view.badge(phase.label, phase.colour);
    }
    if game.core.max_hp > 0 { view.bar("Core", game.core.hp, game.core.max_hp, "pink"); }
    if game.max_energy > 0 { view.energy_bar(); }
    if has_waves(game) {
        let beaten = game.wave_size - game.enemies.len();
        view.bar(`Wave ${game.wave} of ${LAST_WAVE}`, beaten, game.wave_size, "orange");
        view.stat("Score", game.score);
        view.stat("Round", game.turn);
    }
}

private fn has_waves(game) {
    game.score > 0 || game.wave > 1 || !is_same(wave_life(10, 2), 10)
}

private fn draw_buttons(game, view) {
    for button in PHASE_BUTTONS {
        let phase = next_phase(game.phase, button.action);
        if type_of(phase) != "string" {
            view.text(wrong_kind("next_phase", phase, ""));
        } else if phase != game.phase {
            view.button(button.label, button.action, #{ key: "space", primary: true });
        }
    }
    if game.timers("round") > 0 {
        let label = if game.round_time == ROUND_TIME { "Faster" } else { "Slower" };
        view.button(label, "speed", #{ key: "f" });
        view.button("By hand", "auto", #{ key: "a" });
    } else {
        let allowed = can_play_round(game.phase);
        if type_of(allowed) != "bool" || allowed {
            view.button("Next round", "next", #{ key: "n" });
            // A whole fight would take dozens of clicks.
            if game.armed { view.button("5 rounds", "next_five"); }
        }
        if !game.auto { view.button("Auto", "auto", #{ key: "a" }); }
    }
    // It stays between breaks too, so that the tools below do not jump about.
    if game.wave > 1 {
        view.button("Call the wave", "hurry", #{ key: "w", enabled: game.countdown > 0 });
    }
}

private fn draw_tools(game, view) {
    if game.palette.is_empty() { return; }
    for (entry, i) in game.palette {
        let options = #{ pattern: entry.rows, note: `${entry.cost} energy` };
        if i < 9 { options.set("key", `${i + 1}`); }
        view.tool(PATTERN_LABELS.get(entry.name) ?? entry.name, entry.name, options);
    }
    view.tool("Cell", "cell", #{ key: "0", pattern: [[1]], note: `${CELL_COST} energy` });
    if game.armed { view.text(describe_pattern(game.tool)); }
}

private fn describe_pattern(name) {
    let note = switch name {
        "cell" => "Draw or erase single cells. Erasing one that you placed this round refunds it.",
        "pulse" => `A pulse reaches far: range ${PULSE_RANGE}, damage ${PULSE_DAMAGE}.`,
        "block" =>
            `A block is a shield and hits hard: range ${SHIELD_RANGE}, damage ${SHIELD_DAMAGE}.`,
        "glider" => missile_note(),
        _ => power_note(name),
    };
    if type_of(note) == "string" && note != "" { note } else { "It only holds enemies up briefly." }
}

private fn draw_scanner(game, view) {
    let shields = game.towers.filter(|tower| tower.kind == "shield");
    let pulses = game.towers.filter(|tower| tower.kind == "pulse");
    view.heading("Scanner");
    if !has_waves(game) { view.stat("Round", game.turn); }
    view.stat("Live cells", game.population);
    if !shields.is_empty() { view.stat("Shields", shields.len()); }
    if !pulses.is_empty() { view.stat("Pulses", pulses.len()); }
    if game.births.len() + game.deaths.len() > 0 {
        view.stat("Will be born", game.births.len());
        view.stat("Will die", game.deaths.len());
    }
    if !shields.is_empty() { view.text(`Shields at ${list_places(shields)}`); }
    if !pulses.is_empty() { view.text(`Pulses at ${list_places(pulses)}`); }
}

private fn list_places(towers) {
    let text = "";
    for tower in towers.extract(0, MOST_LISTED) { text += `(${tower.x}, ${tower.y}) `; }
    if towers.len() > MOST_LISTED { text += "…"; }
    text.trim();
    text
}

fn draw_dialog(game, view) {
    if game.phase == "start" {
        show_start_screen(view);
        draw_difficulties(view);
    } else if game.phase == "over" {
        let best = game.recall(game.difficulty, 0);
        if game.outcome == "won" {
            view.dialog("You won!", `The core stands. Score: ${game.score}. Best: ${best}.`);
        } else {
            let text = `The core fell in wave ${game.wave}. Score: ${game.score}. Best: ${best}.`;
            view.dialog("Game over", text);
        }
        view.button("Play again", "restart", #{ key: "enter", primary: true });
    }
}

private fn draw_difficulties(view) {
    if is_same(life_percent("easy"), life_percent("hard")) {
        view.button("Play", "play", #{ key: "enter", primary: true });
    } else {
        view.button("Easy", "easy");
        view.button("Normal", "normal", #{ key: "enter", primary: true });
        view.button("Hard", "hard");
    }
}
