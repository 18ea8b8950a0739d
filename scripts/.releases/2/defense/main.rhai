// The wiring of Cell Defense: the app calls these hooks, and they call the steps.
// Read on in round.rhai, which plays a round.

fn fields() {
    #{
        // It is off the board until on_start puts it in the middle.
        core: #{ x: -1, y: -1, hp: 0, max_hp: 0 },
        enemies: [],
        wave: 0,
        score: 0,
        difficulty: "normal",
        // The keys of the cells that the player has paid for in this round.
        placed: [],
        // Whether the player wants the game to run by itself, and how fast.
        auto: true,
        round_time: ROUND_TIME,
    }
}

fn on_start(game) {
    game.core.x = game.width / 2;
    game.core.y = game.height / 2;
    game.tool = "cell";
    game.phase = trusted(game, "first_phase", first_phase(), "running");
    reset_energy(game);
    reset_core(game);
    start_wave(game, 1);
    refresh(game);
    if game.armed && !game.palette.is_empty() { game.tool = "pulse"; }
}

// A saved step should show at once, without waiting for the next click.
fn on_reload(game) {
    game.complaint = "";
    // A board from a check was never started. It is played by hand.
    if game.phase == "" {
        game.phase = "running";
        game.auto = false;
    }
    if game.max_energy == 0 { reset_energy(game); }
    if game.core.max_hp == 0 { reset_core(game); }
    refresh(game);
}

fn on_click(game, x, y) {
    if !can_build(game) { return; }
    use_tool(game, x, y);
    scan_board(game);
}

fn on_drag(game, x, y) {
    if !can_build(game) || game.tool != "cell" { return; }
    paint_cell(game, x, y);
    scan_board(game);
}

fn on_action(game, action) {
    switch action {
        "next" => try_round(game),
        "next_five" => {
            for round in 0..5 {
                if game.phase != "over" { try_round(game); }
            }
        }
        "auto" => game.auto = !game.auto,
        "speed" => switch_speed(game),
        "hurry" => hurry_wave(game),
        "restart" => {
            game.reset();
            on_start(game);
        }
        "easy" | "normal" | "hard" => choose_difficulty(game, action),
        _ => change_phase(game, action),
    }
    update_timer(game);
    scan_board(game);
}

fn on_timer(game, name) {
    try_round(game);
    if game.phase == "over" { update_timer(game); }
    scan_board(game);
}

fn on_turn(game) {
    play_round(game);
}

fn draw(game, view) {
    draw_board(game, view);
    draw_panel(game, view);
    // Last, because a dialog takes all the buttons that come after it.
    draw_dialog(game, view);
}

private fn refresh(game) {
    fill_palette(game);
    update_timer(game);
    game.scanned = ();
    scan_board(game);
}

private fn can_build(game) {
    game.phase != "start" && game.phase != "over"
}

private fn try_round(game) {
    if trusted(game, "can_play_round", can_play_round(game.phase), false) { game.next_turn(); }
}

private fn change_phase(game, action) {
    game.phase = trusted(game, "next_phase", next_phase(game.phase, action), game.phase);
}

private fn choose_difficulty(game, difficulty) {
    if game.phase != "start" { return; }
    game.difficulty = difficulty;
    start_wave(game, 1);
    change_phase(game, "play");
}

private fn switch_speed(game) {
    game.round_time = if game.round_time == ROUND_TIME { FAST_ROUND_TIME } else { ROUND_TIME };
    // A timer keeps its rhythm, so update_timer has to start a new one.
    game.stop_timer("round");
}
