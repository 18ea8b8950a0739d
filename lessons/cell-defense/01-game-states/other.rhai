// Keeps the moves in a table.

fn first_phase() { "start" }

fn show_start_screen(view) {
    view.dialog("Hold the core", "They are coming.");
}

fn next_phase(phase, action) {
    let moves = #{
        "start play": "setup",
        "setup launch": "running",
        "running pause": "paused",
        "paused resume": "running",
    };
    moves.get(phase + " " + action) ?? phase
}

fn can_play_round(phase) {
    if phase == "running" { true } else { false }
}
