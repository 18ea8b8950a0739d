const MOVES = [
    ["start", "play", "setup"],
    ["setup", "launch", "running"],
    ["running", "pause", "paused"],
    ["paused", "resume", "running"],
];
const EVERY_PHASE = ["start", "setup", "running", "paused", "over"];

check("The four moves work", || {
    for move in MOVES { expect_move(move[0], move[1], move[2]); }
});

check("Setup cannot be paused", || {
    expect_move("setup", "pause", "setup");
});

check("Other actions change nothing", || {
    for phase in EVERY_PHASE {
        for move in MOVES {
            if phase != move[0] { expect_move(phase, move[1], phase); }
        }
        expect_move(phase, "jump", phase);
    }
});

check("Rounds are played only while running", || {
    for phase in EVERY_PHASE + ["lunch"] {
        expect_equal(can_play_round(phase), phase == "running", `can_play_round("${phase}")`);
    }
});

check("A new game shows a start screen", || {
    expect_equal(first_phase(), "start", "first_phase()");
    given("A new game.");
    let dialog = view_of(started_game(), 1024).dialog;
    expect(dialog != "", "There is no start screen. Call view.dialog in show_start_screen.");
});

private fn expect_move(phase, action, expected) {
    expect_equal(next_phase(phase, action), expected, `next_phase("${phase}", "${action}")`);
}
