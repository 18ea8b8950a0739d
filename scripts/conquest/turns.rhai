// A turn: both sides plan in secret, the moves are made together, and the generations run.

const NO_PREVIEW = #{ cells: [], wins: false, loses: false };

fn fields() {
    #{
        // Each turn so far, as [move of a, move of b].
        history: [],
        // For each side, what its planned move would lead to if the other side did nothing.
        previews: #{ a: NO_PREVIEW, b: NO_PREVIEW },
    }
}

fn begin_turn(game) {
    if has_turn_to_show(game) { return show_next_turn(game); }
    for seat in game.seats {
        if seat.who == "bot" { ask_for_move(game, seat); }
        if seat.who == "nobody" { seat.ready = true; }
        if seat.who == "classmate" { update_preview(game, seat); }
    }
    move_on(game);
}

// Lets the next human plan, or plays the turn once both sides are ready.
fn move_on(game) {
    let next = game.seats.index_of(|seat| seat.who == "human" && !seat.ready);
    if next >= 0 {
        // The second of two humans must not find the first one still looking.
        let follows_human = next == 1 && game.seats[0].who == "human";
        game.phase = if follows_human { "handover" } else { "planning" };
        game.player = next + 1;
        update_preview(game, game.seats[next]);
    } else if game.seats.all(|seat| seat.ready) {
        game.next_turn();
    } else {
        game.phase = if is_across_class(game) { "planning" } else { "waiting" };
    }
}

// The seat that is planning on this screen, or () if none is.
fn planner(game) {
    game.seats.find(|seat| is_played_here(game, seat) && !seat.ready)
}

fn changes_left(seat) {
    CHANGES_PER_TURN - seat.move.len()
}

// A click adds a change to the plan. A second click takes it back.
fn plan_change(game, x, y) {
    let seat = planner(game);
    if seat == () { return game.say("Wait for the other side."); }
    if !take_back(seat, x, y) { add_change(game, seat, x, y); }
    update_preview(game, seat);
}

private fn add_change(game, seat, x, y) {
    if !lies_in(country_of(game, seat.side), x, y) {
        game.say("You can only change cells in your own country.");
    } else if !guide_allows(game, x, y) {
        game.say("For now, click the cells with a ring.");
    } else if changes_left(seat) > 0 {
        seat.move.push(#{ x: x, y: y });
    } else {
        game.say("No change is left. Click one of yours to take it back.");
    }
}

fn take_back(seat, x, y) {
    let index = seat.move.index_of(|place| place.x == x && place.y == y);
    if index >= 0 { seat.move.remove(index); }
    index >= 0
}

private fn update_preview(game, seat) {
    let future = try_move(game, seat.side, seat.move);
    game.previews[seat.side] = #{
        cells: future.cells(seat.side).map(|cell| [cell.x, cell.y]),
        wins: has_conquered(future, seat.side),
        loses: has_conquered(future, foe_of(seat.side)),
    };
}

fn finish_planning(game) {
    let seat = planner(game);
    if game.phase != "planning" || seat == () { return; }
    seat.ready = true;
    move_on(game);
    if game.phase == "waiting" && waits_for_friend(game) { game.share(match_as_data(game)); }
}

fn on_turn(game) {
    game.history.push(game.seats.map(|seat| seat.move));
    for seat in game.seats {
        make_move(game, seat.side, seat.move);
        seat.move = [];
        seat.ready = false;
    }
    // The generations run at once. What the players then watch is a film of them.
    let first_picture = game.rows();
    let generations = advance(game, GENERATIONS_PER_TURN);
    start_film(game, first_picture, generations);
}

fn end_turn(game) {
    for seat in game.seats { seat.abroad += cells_abroad(game, seat.side); }
    judge(game, game.turn >= LAST_TURN);
    if game.phase != "over" { begin_turn(game); }
}

// Ends the match if a fortress has fallen, or if the time is up.
fn judge(game, time_is_up) {
    let a = has_conquered(game, "a");
    let b = has_conquered(game, "b");
    if a && b {
        finish(game, "draw", 0);
    } else if a || b {
        finish(game, "fortress", if a { 1 } else { 2 });
    } else if time_is_up {
        let lead = game.seats[0].abroad - game.seats[1].abroad;
        if lead == 0 { finish(game, "draw", 0); } else { finish(game, "ground", if lead > 0 { 1 } else { 2 }); }
    }
}

private fn finish(game, outcome, winner) {
    game.phase = "over";
    game.outcome = outcome;
    game.winner = winner;
    game.stop_timer("live");
    if game.guided && winner == 1 { game.remember("knows the game", true); }
    for side in ["a", "b"] {
        if !has_conquered(game, side) { continue; }
        let fortress = fortress_of(game, foe_of(side));
        game.ripple(fortress.x + fortress.width / 2, fortress.y + fortress.height / 2, 9, SIDES[side].colour);
    }
}
