// Step 1: Game states

// The phase in which a new game begins.
fn first_phase() {
    "running"
}

// What the player sees in the phase "start".
// The game adds the Play button.
fn show_start_screen(view) {
}

// The phase that comes after this action.
fn next_phase(phase, action) {
    phase
}

// May a round be played in this phase?
fn can_play_round(phase) {
    phase != "over"
}
