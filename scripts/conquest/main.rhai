// The hooks of Conquest. The laws are in laws.rhai, and a turn is played in turns.rhai.
// The phases are "menu", "invited", "planning", "handover", "waiting", "film", "live" and "over".

fn fields() {
    #{
        seats: [new_seat("a", "human"), new_seat("b", "human")],
        // What went wrong last, such as a bot's error.
        notice: "",
    }
}

// `who` is "human", "friend" (by code), "classmate", "nobody", or "bot" with the bot's name in `bot`.
private fn new_seat(side, who) {
    #{ side: side, who: who, bot: "", move: [], ready: false, abroad: 0, changes: 0 }
}

fn on_start(game) {
    game.players = 2;
    game.phase = "menu";
    game.tool = "human";
    if "rookie" in game.bots { game.tool = "bot rookie"; }
}

fn on_action(game, action) {
    switch action {
        "guide" => start_guide(game),
        "turns" => start_match(game, "human", game.tool),
        "watch_bot" => start_match(game, game.tool, "bot general"),
        "live" => start_live(game, game.tool),
        "done" => finish_planning(game),
        "take_over" => game.phase = "planning",
        "skip" => end_film(game),
        "again" => play_film(game),
        "drop a" => drop_move(game, game.seats[0]),
        "drop b" => drop_move(game, game.seats[1]),
        "share" => game.share(match_as_data(game)),
        "watch_match" => accept_invitation(game, true),
        "join_match" => accept_invitation(game, false),
        "menu" => back_to_menu(game),
    }
}

fn on_click(game, x, y) {
    switch game.phase {
        "planning" => plan_change(game, x, y),
        "live" => plan_live_change(game, x, y),
    }
}

fn on_timer(game, name) {
    switch name {
        "film" => next_frame(game),
        "live" => live_generation(game),
    }
}

// A bot that fails or cheats loses its move, and the match goes on.
fn on_bot(game, reply) {
    let seat = seat_of(game, reply.facts.side);
    let fault = if reply.error != "" { reply.error } else { fault_in(game, seat.side, reply.answer) };
    if fault == "" {
        seat.move = reply.answer.map(|place| #{ x: place.x, y: place.y });
    } else {
        game.notice = `The bot ${reply.bot} loses its move: ${fault}`;
    }
    if game.phase == "live" { return drop_bot_move(game, seat); }
    seat.ready = true;
    if game.phase == "waiting" { move_on(game); }
}

fn ask_for_move(game, seat) {
    game.ask_bot(seat.bot, #{ side: seat.side, turn: game.turn + 1 });
}

fn seat_of(game, side) {
    game.seats[if side == "a" { 0 } else { 1 }]
}

// Clears the board and seats two players, each "human", "friend", "classmate", "nobody" or "bot NAME".
fn seat_players(game, first, second) {
    back_to_menu(game);
    for (player, index) in [first, second] {
        let seat = game.seats[index];
        seat.who = if player.starts_with("bot ") { "bot" } else { player };
        if seat.who == "bot" { seat.bot = player.sub_string("bot ".len()); }
    }
}

fn start_match(game, first, second) {
    seat_players(game, first, second);
    begin_turn(game);
}

fn back_to_menu(game) {
    let opponent = game.tool;
    game.reset();
    on_start(game);
    game.tool = opponent;
}
