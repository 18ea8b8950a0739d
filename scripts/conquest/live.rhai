// Real time: the board never stops, and changes are earned as it runs.
// Single cells would die at once, so a player plans a few and drops them together.

const GENERATION_TIME = 100;        // milliseconds
const GENERATIONS_PER_CHANGE = 20;
const MOST_CHANGES = 6;

fn start_live(game, opponent) {
    seat_players(game, "human", opponent);
    begin_live(game);
}

fn begin_live(game) {
    for seat in game.seats { seat.changes = CHANGES_PER_TURN; }
    game.phase = "live";
    game.start_timer("live", GENERATION_TIME);
}

fn live_generation(game) {
    game.evolve(1);
    let ends_turn = game.generation % GENERATIONS_PER_TURN == 0;
    for seat in game.seats {
        if game.generation % GENERATIONS_PER_CHANGE == 0 { seat.changes = min(seat.changes + 1, MOST_CHANGES); }
        if ends_turn { seat.abroad += cells_abroad(game, seat.side); }
    }
    judge(game, game.generation >= LAST_TURN * GENERATIONS_PER_TURN);
    if game.phase == "live" { wake_bots(game); }
}

// Here `ready` means that a bot has been asked and has not answered yet.
private fn wake_bots(game) {
    for seat in game.seats {
        if seat.who == "bot" && !seat.ready && seat.changes >= CHANGES_PER_TURN {
            seat.ready = true;
            ask_for_move(game, seat);
        }
    }
}

// Whose change it is follows from the country that was clicked.
fn plan_live_change(game, x, y) {
    let seat = game.seats.find(|seat| lies_in(country_of(game, seat.side), x, y));
    if seat == () || !is_played_here(game, seat) { return game.say("You can only change cells in your own country."); }
    if take_back(seat, x, y) { return; }
    if seat.move.len() >= seat.changes { return game.say("Wait: you earn a change every two seconds."); }
    seat.move.push(#{ x: x, y: y });
}

fn drop_move(game, seat) {
    if game.phase != "live" { return; }
    make_move(game, seat.side, seat.move);
    seat.changes -= seat.move.len();
    seat.move = [];
}

// A bot pays for a whole move even if it loses it, so that it is not asked again at once.
fn drop_bot_move(game, seat) {
    seat.changes -= CHANGES_PER_TURN - seat.move.len();
    seat.ready = false;
    drop_move(game, seat);
}
