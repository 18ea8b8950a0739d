// Caught by: A new game shows a start screen
// The game still begins in the phase "running".

fn first_phase() {
    "running"
}

fn show_start_screen(view) {
    view.dialog("Cell Defense", "Hold the core.");
}

fn next_phase(phase, action) {
    if phase == "start" && action == "play" { return "setup"; }
    if phase == "setup" && action == "launch" { return "running"; }
    if phase == "running" && action == "pause" { return "paused"; }
    if phase == "paused" && action == "resume" { return "running"; }
    phase
}

fn can_play_round(phase) {
    phase == "running"
}
