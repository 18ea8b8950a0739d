check("The game runs at its rhythm", || {
    for time in [ROUND_TIME, 250] {
        let game = running_game(time);
        game.wait(3 * time - 1);
        let text = `The rounds after ${3 * time - 1} ms, with a round_time of ${time}`;
        expect_equal(game.turn, 2, text);
        game.wait(1);
        expect_equal(game.turn, 3, `The rounds after ${3 * time} ms, with a round_time of ${time}`);
    }
});

check("Starting twice does not double the speed", || {
    let game = running_game(ROUND_TIME);
    given("The game is running, and update_timer is called a second time.");
    update_timer(game);
    game.wait(3 * ROUND_TIME);
    expect_equal(game.turn, 3, `The rounds after ${3 * ROUND_TIME} ms`);
});

check("Pause stops the timer, and Resume starts it", || {
    let game = running_game(ROUND_TIME);
    game.act("pause");
    expect_equal(game.timers("round"), 0, "The number of timers after Pause");
    game.act("resume");
    expect_equal(game.timers("round"), 1, "The number of timers after Resume");
});

check("No timer before the launch or after the end", || {
    for phase in ["over", "start", "setup"] {
        let game = running_game(ROUND_TIME);
        game.phase = phase;
        update_timer(game);
        expect_equal(game.timers("round"), 0, `The number of timers in the phase "${phase}"`);
    }
});

check("The timer follows game.phase and game.auto", || {
    for phase in ["running", "paused", "setup", "start", "over"] {
        for auto in [true, false] {
            for timers in [0, 1] { expect_timers(phase, auto, timers); }
        }
    }
});

check("Single rounds still work", || {
    let game = running_game(ROUND_TIME);
    given("The player presses By hand, waits, and presses Next round once.");
    game.act("auto");
    game.wait(3 * ROUND_TIME);
    game.act("next");
    game.wait(3 * ROUND_TIME);
    expect_equal(game.turn, 1, "The rounds played");
});

check_generated("Random button presses", 5, |game| {
    game.phase = "setup";
}, |game| {
    let pressed = [];
    for i in 0..10 {
        pressed.push(game.pick(["launch", "pause", "resume", "auto", "speed"]));
        game.act(pressed[i]);
        let expected = if game.auto && game.phase == "running" { 1 } else { 0 };
        expect_equal(game.timers("round"), expected, `The number of timers after ${pressed}`);
    }
});

private fn running_game(round_time) {
    let game = new_game();
    game.core = #{ x: 15, y: 10, hp: CORE_LIFE, max_hp: CORE_LIFE };
    game.enemies = [new_enemy(0, 0, 5)];
    game.phase = "running";
    game.round_time = round_time;
    update_timer(game);
    let text = "The number of timers called \"round\" in a running game";
    expect_equal(game.timers("round"), 1, text);
    game
}

private fn expect_timers(phase, auto, timers) {
    let game = new_game();
    game.phase = phase;
    game.auto = auto;
    if timers == 1 { game.start_timer("round", game.round_time); }
    let expected = game.copy();
    expected.stop_timer("round");
    if auto && phase == "running" { expected.start_timer("round", game.round_time); }

    given(`game.phase is "${phase}" and game.auto is ${auto}. Timers that run already: ${timers}.`);
    update_timer(game);
    expect_equal(game.timers("round"), expected.timers("round"), "The number of timers");
    expect_unchanged(game, expected);
}
