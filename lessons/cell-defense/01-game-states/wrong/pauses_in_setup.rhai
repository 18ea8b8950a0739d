// Caught by: Setup cannot be paused
// The action "pause" works whatever the phase is.

fn first_phase() {
    "start"
}

fn show_start_screen(view) {
    view.dialog("Cell Defense", "Hold the core.");
}

fn next_phase(phase, action) {
    if phase == "start" && action == "play" { return "setup"; }
    if phase == "setup" && action == "launch" { return "running"; }
    if action == "pause" { return "paused"; }
    if phase == "paused" && action == "resume" { return "running"; }
    phase
}

fn can_play_round(phase) {
    phase == "running"
}
