// Step 1: Game states

// The phase that comes after this action.
fn next_phase(phase, action) {
    if phase == "start" && action == "play" {
        return "setup";
    }
    if phase == "setup" && action == "launch" {
        return "running";
    }
    // (1) Write here: the other two rows of the table.

    phase
}

// May a round be played in this phase?
fn can_play_round(phase) {
    // (2) Change the next line.
    phase != "over"
}

// The phase in which a new game begins.
fn first_phase() {
    // (3) Change the next line.
    "running"
}

// The start screen. The game adds the Play button.
fn show_start_screen(view) {
    // (4) Write here: your greeting.

}
