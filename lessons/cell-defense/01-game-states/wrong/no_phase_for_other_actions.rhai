// Caught by: Other actions change nothing
// The last line is missing, so an action that does not fit gives no phase at all.

fn first_phase() {
    "start"
}

fn show_start_screen(view) {
    view.dialog("Cell Defense", "Hold the core.");
}

fn next_phase(phase, action) {
    if phase == "start" && action == "play" { return "setup"; }
    if phase == "setup" && action == "launch" { return "running"; }
    if phase == "running" && action == "pause" { return "paused"; }
    if phase == "paused" && action == "resume" { return "running"; }
}

fn can_play_round(phase) {
    phase == "running"
}
