// The hooks of Hacking. The scores and endings are in goals.rhai.
// The phases are "menu", "briefing", "paused", "running", "over" and "editing".

const GENERATION_TIME = 100;    // milliseconds

fn on_start(game) {
    show_menu(game);
}

fn show_menu(game) {
    game.reset();
    game.phase = "menu";
    game.set_rows(0, 0, game.levels[0].rows);
}

// A level with changes that are not saved is left only after a question.
private fn leave_level(game) {
    if game.level.get("draft") !in ["changed", "asking"] { return show_menu(game); }
    if game.phase == "running" { pause(game); }
    game.level.draft = "asking";
}

private fn save_and_leave(game) {
    on_editor_action(game, ["save"]);
    show_menu(game);
}

fn on_click(game, x, y) {
    if game.phase == "editing" { return edit(game, x, y); }
    if game.phase != "paused" && game.phase != "running" { return; }
    let refusal = use_tool(game, x, y);
    if refusal != "" { game.say(refusal); }
}

// Dragging paints with single cells, and keeps quiet where it cannot.
fn on_drag(game, x, y) {
    if game.tool !in states() { return; }
    if game.phase == "editing" { return edit(game, x, y); }
    if game.phase == "paused" || game.phase == "running" { use_tool(game, x, y); }
}

fn on_key(game, key) {
    if key == "escape" { game.quit(); }
}

// An action is a word, sometimes with a second one after a space, as in "level 3".
fn on_action(game, action) {
    let words = action.split(" ");
    switch words[0] {
        "menu" => leave_level(game),
        "save_and_leave" => save_and_leave(game),
        "discard" => show_menu(game),
        "stay" => game.level.set("draft", "changed"),
        "level" => start_level(game, game.levels[parse_int(words[1])], parse_int(words[1])),
        "mine" => start_level(game, my_levels(game)[parse_int(words[1])], -1),
        "begin" => game.phase = "paused",
        "run_or_pause" => run_or_pause(game),
        "step" => if game.phase == "paused" { game.next_turn(); },
        "reset" => start_level(game, level_as_map(game), game.level_number),
        "battery" => use_battery(game),
        "pass" => pass_the_move(game),
        _ => on_editor_action(game, words),
    }
}

private fn run_or_pause(game) {
    if game.phase == "paused" { run(game); } else if game.phase == "running" { pause(game); }
}

fn run(game) {
    game.phase = "running";
    game.start_timer("generation", GENERATION_TIME);
}

fn pause(game) {
    game.phase = "paused";
    game.stop_timer("generation");
}

fn on_turn(game) {
    game.evolve();
    bring_arrivals(game);
    play_opponent(game);
    if game.level.game == "classic" { keep_classic_score(game); }
    judge(game);
    if game.level.game == "duel" && game.phase == "running" { end_duel_round_if_due(game); }
}
