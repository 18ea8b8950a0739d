// Step 1: the phases of the game, and the moves between them.

const WELCOME = "Enemies march on your core. Build pulses and blocks beside their way, then \
                launch. Every hit earns energy for more. Leave room: your towers are alive!";

fn first_phase() {
    "start"
}

fn show_start_screen(view) {
    view.dialog("Cell Defense", WELCOME);
}

fn next_phase(phase, action) {
    if phase == "start" && action == "play" { return "setup"; }
    if phase == "setup" && action == "launch" { return "running"; }
    if phase == "running" && action == "pause" { return "paused"; }
    if phase == "paused" && action == "resume" { return "running"; }
    // Any other action does not fit this phase, so nothing changes.
    phase
}

fn can_play_round(phase) {
    phase == "running"
}
