// The wiring of Cell Defense: the app calls the hooks in this file, and they call the steps.
// A function that is in none of the wiring's files is one of your steps.
//
//   round.rhai     plays a round: read on there     waves.rhai    brings the enemies
//   building.rhai  the player's tools               march.rhai    moves the enemies
//   scanner.rhai   finds the defences               panel.rhai    fills the panel
//   settings.rhai  the numbers to play with         picture.rhai  draws on the board
//
// Three things in the wiring were not in the lesson:
//   private fn   a function that only its own file can call
//   continue     skips the rest of a loop's body and goes on with the next item
//   fields()     gives what the game keeps, with first values: `wave: 0` makes game.wave.
//                Each file lists its own, and the game has those of all files.

// The button "5 rounds" plays this many.
const ROUNDS_AT_ONCE = 5;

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
        // What a step has done wrong, for the panel to show.
        complaint: "",
    }
}

fn on_start(game) {
    game.core.x = game.width / 2;
    game.core.y = game.height / 2;
    game.tool = "cell";
    game.phase = first_phase();
    reset_energy(game);
    reset_core(game);
    start_wave(game, 1);
    refresh(game);
    if game.armed && !game.palette.is_empty() { game.tool = "pulse"; }
}

// A step that you have just changed should show at once, without waiting for the next click.
fn on_reload(game) {
    game.complaint = "";
    // A board from a check was never started. It is played by hand, with the check's towers.
    if game.phase == "" {
        game.given_towers = game.towers;
        game.phase = "running";
        game.auto = false;
    }
    if game.wave_size == 0 { game.wave_size = game.enemies.len(); }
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

// Each button in panel.rhai sends its action here.
fn on_action(game, action) {
    switch action {
        "next" => try_round(game),
        "next_five" => try_several_rounds(game),
        "auto" => game.auto = !game.auto,
        "speed" => switch_speed(game),
        "hurry" => hurry_wave(game),
        "restart" => restart(game),
        // Here | means "or".
        "easy" | "normal" | "hard" => choose_difficulty(game, action),
        _ => game.phase = next_phase(game.phase, action),
    }
    update_timer(game);
    scan_board(game);
}

fn on_timer(game, name) {
    try_round(game);
    if game.phase == "over" { update_timer(game); }
    scan_board(game);
}

// game.next_turn() counts game.turn up and then calls this hook.
fn on_turn(game) {
    play_round(game);
}

fn draw(game, view) {
    draw_board(game, view);
    draw_panel(game, view);
    // Last, because a dialog takes all the buttons that come after it.
    draw_dialog(game, view);
}

// Asks the steps again for everything that the game has kept from them.
private fn refresh(game) {
    fill_palette(game);
    update_timer(game);
    game.scanned = ();
    scan_board(game);
}

private fn restart(game) {
    game.reset();
    on_start(game);
}

private fn can_build(game) {
    game.phase != "start" && game.phase != "over"
}

private fn try_round(game) {
    if can_play_round(game.phase) { game.next_turn(); }
}

private fn try_several_rounds(game) {
    for round in 0..ROUNDS_AT_ONCE {
        if game.phase != "over" { try_round(game); }
    }
}

private fn choose_difficulty(game, difficulty) {
    if game.phase != "start" { return; }
    game.difficulty = difficulty;
    // The first wave is on the board already, but with the life of another difficulty.
    start_wave(game, 1);
    game.phase = next_phase(game.phase, "play");
}

private fn switch_speed(game) {
    if game.round_time == ROUND_TIME {
        game.round_time = FAST_ROUND_TIME;
    } else {
        game.round_time = ROUND_TIME;
    }
    // A timer keeps its rhythm, so update_timer has to start a new one.
    game.stop_timer("round");
}
