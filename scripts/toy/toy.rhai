// The desk toy: one display, one button, and a board that starts anew when it gets boring.

const GENERATION_TIME = 100;    // milliseconds
const SEED_SHARE = 0.3;         // how much of a new board is alive

// To notice a repeat without keeping every board, the toy keeps three fingerprints and renews each
// after this many generations. The first finds blinkers soon. The second finds a glider, which
// needs 512 generations to fly round the board. The third finds gliders among slower oscillators.
const RENEW_AFTER = [30, 600, 8000];

fn fields() {
    #{
        is_on: true,
        shows_figures: false,
        boards: 0,
        // How many generations this board has run.
        age: 0,
        fingerprints: [],
    }
}

fn on_start(game) {
    start_anew(game);
    game.start_timer("generation", GENERATION_TIME);
}

fn start_anew(game) {
    game.clear();
    game.fill("alive", SEED_SHARE);
    game.boards += 1;
    game.age = 0;
    game.fingerprints = RENEW_AFTER.map(|generations| game.fingerprint());
}

fn on_turn(game) {
    game.evolve();
    game.age += 1;
    let fingerprint = game.fingerprint();
    if game.population == 0 || fingerprint in game.fingerprints { return start_anew(game); }
    for (generations, index) in RENEW_AFTER {
        if game.age % generations == 0 { game.fingerprints[index] = fingerprint; }
    }
}

fn on_action(game, action) {
    if action == "long_press" {
        switch_power(game);
    } else if game.is_on && action == "double_press" {
        start_anew(game);
    } else if game.is_on && action == "press" {
        game.shows_figures = !game.shows_figures;
    }
}

// With its timer stopped, the toy takes no processor time at all.
fn switch_power(game) {
    game.is_on = !game.is_on;
    if game.is_on { game.start_timer("generation", GENERATION_TIME); } else { game.stop_timer("generation"); }
}

fn draw(game, view) {
    view.layout = "device";
    view.text("Press: figures");
    view.text("Twice: new board");
    view.text("Hold: off and on");
    if !game.is_on {
        let dark = game.copy();
        dark.clear();
        return view.board(dark);
    }
    if game.shows_figures { view.caption(`GEN ${game.age} POP ${game.population} BOARD ${game.boards}`); }
    // The device has no panel. These are for its serial console: lifelab play toy --terminal
    view.stat("Generation", game.age);
    view.stat("Population", game.population);
    view.stat("Board", game.boards);
}
