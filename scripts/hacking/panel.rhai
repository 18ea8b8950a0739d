// The panel while a level is played, and its dialogs. The menu is in menu.rhai.

const NARROW = 700;     // pixels

const GAME_NAMES = #{ hacking: "Hacking", defense: "Network Defense", classic: "Classic", duel: "Duel" };

fn draw(game, view) {
    if view.width < NARROW { view.layout = "below"; }
    draw_board(game, view);
    switch game.phase {
        "menu" => draw_menu(game, view),
        "editing" => draw_editor(game, view),
        _ => draw_level(game, view),
    }
    // Last, because a dialog takes all the buttons that come after it.
    if game.level.get("draft") == "asking" {
        draw_question(view);
    } else if game.phase == "briefing" {
        draw_briefing(game, view);
    } else if game.phase == "over" {
        draw_ending(game, view);
    }
}

private fn draw_question(view) {
    view.dialog("Save this level?", "It has changes that are not saved.");
    view.button("Save and leave", "save_and_leave", #{ primary: true });
    view.button("Stay here", "stay", #{ key: "escape" });
    view.button("Leave without saving", "discard");
}

private fn draw_level(game, view) {
    view.heading(game.level.title);
    view.stat("Generation", game.generation);
    view.stat("Score", score(game));
    draw_pointer(view);
    draw_goal(game, view);
    if game.max_energy > 0 { view.energy_bar(); }
    draw_controls(game, view);
    draw_tools(game, view);
    draw_power_ups(game, view);
    view.legend();
    // A match across the class has no briefing, which one player would close for both.
    if game.across_class && game.generation == 0 { view.text(game.level.story); }
}

fn draw_pointer(view) {
    view.stat("Pointer", if view.pointer == () { "–" } else { `${view.pointer.x}, ${view.pointer.y}` });
}

private fn draw_goal(game, view) {
    let level = game.level;
    if level.game == "classic" { return view.stat("Best", best_score(game, level.title) ?? 0); }
    if level.game == "hacking" {
        view.bar("Viruses", game.count("virus"), level.least_viruses, "red");
        view.bar("Share in %", virus_share(game), level.share, "pink");
    } else {
        view.bar(`Data in %, keep ${level.share}`, data_share(game), 100, "green");
    }
    if level.game != "defense" { view.bar("Time left", level.time - game.generation, level.time, "purple"); }
}

private fn draw_controls(game, view) {
    let is_paused = game.phase == "paused";
    if game.level.game == "duel" {
        let label = if player_here(game) == 1 { "Attacker is done" } else { "Defender is done" };
        view.button(label, "pass", #{ key: "space", primary: true, enabled: has_the_move(game) });
    } else {
        let label = if game.phase == "running" { "Pause" } else { "Run" };
        view.button(label, "run_or_pause", #{ key: "space", primary: true, enabled: is_paused || game.phase == "running" });
        view.button("Step", "step", #{ key: "n", enabled: is_paused });
    }
    if game.across_class { return draw_whose_move(game, view); }
    view.button("Reset", "reset", #{ key: "r" });
    view.button("Menu", "menu");
    if game.level.shelf == "own" { view.button("Edit", "edit"); }
}

private fn draw_whose_move(game, view) {
    if game.phase == "paused" {
        view.caption(if game.player == 1 { "It is the attacker's move." } else { "It is the defender's move." });
    }
}

// Tools that the level does not have are left out. The others keep their keys.
fn draw_tools(game, view) {
    let is_editing = game.phase == "editing";
    for (tool, index) in TOOLS {
        if !is_editing && tool.state !in game.stock { continue; }
        let options = #{ key: index + 1, pattern: tool.shape, state: tool.state };
        if !is_editing {
            options.enabled = may_use(game, tool.state);
            options.note = note_for(stock_of(game, tool.state), cost_of(tool));
        }
        view.tool(tool.label, tool.name, options);
    }
}

private fn note_for(stock, cost) {
    if cost == 0 {
        if stock < PLENTY { `${stock} left` }
    } else if stock < PLENTY {
        `Costs ${cost}, ${stock} left`
    } else {
        `Costs ${cost}`
    }
}

private fn draw_power_ups(game, view) {
    for name in BLASTS.keys().filter(|name| name in game.stock) {
        let note = note_for(stock_of(game, name), 0);
        view.tool(BLASTS[name].label, name, #{ key: BLASTS[name].key, note: note, enabled: may_use(game, name) });
    }
    if "battery" in game.stock {
        view.button(`Battery: +${BATTERY_ENERGY} energy`, "battery", #{ key: "e", enabled: may_use(game, "battery") });
    }
}

private fn draw_briefing(game, view) {
    view.dialog(game.level.title, if game.level.story == "" { goal_in_words(game.level) } else { game.level.story });
    view.button("Begin", "begin", #{ key: "space", primary: true });
}

private fn goal_in_words(level) {
    if level.game == "hacking" {
        `Grow at least ${level.least_viruses} viruses, and make them ${level.share}% of all cells.`
    } else {
        `Wipe out every virus, and keep ${level.share}% of the data. If your energy reaches 0, you lose.`
    }
}

private fn draw_ending(game, view) {
    let title = switch game.outcome {
        "won" => "You win",
        "lost" => "You lose",
        "attacker won" => "The attacker wins",
        _ => "The defender wins",
    };
    view.dialog(title, game.reason);
    if game.across_class { return; }
    let next = game.levels.get(game.level_number + 1);
    let goes_on = game.outcome == "won" && game.level.shelf == "campaign" && next?.shelf == "campaign";
    if goes_on { view.button("Next level", "level", #{ value: game.level_number + 1, primary: true }); }
    view.button("Try again", "reset", #{ key: "r", primary: !goes_on });
    if game.level.shelf == "own" { view.button("Edit", "edit"); }
    view.button("Menu", "menu");
}
