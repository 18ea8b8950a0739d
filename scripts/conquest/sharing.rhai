// A match as a code. It holds every turn so far, and maybe one side's secret next move.
// To keep codes short, a place is written as one number.

fn fields() {
    #{
        // The turns of an opened code that have not been shown yet.
        to_show: [],
        // The next move of whoever sent the code, as #{side, move}.
        sealed: (),
    }
}

fn waits_for_friend(game) {
    game.seats.some(|seat| seat.who == "friend" && !seat.ready)
}

fn match_as_data(game) {
    let data = #{ turns: game.history.map(|turn| turn.map(|move| as_numbers(game, move))) };
    if waits_for_friend(game) {
        let sender = game.seats.find(|seat| seat.ready);
        if sender != () { data.next = [sender.side, as_numbers(game, sender.move)]; }
    }
    data
}

private fn as_numbers(game, move) {
    move.map(|place| place.y * game.width + place.x)
}

// Besides match codes, this opens `#{bots: [first, second]}`, which is how a tournament starts a match.
fn on_code(game, data) {
    let opened = game.copy();
    try {
        open_data(opened, data);
    } catch {
        game.notice = "This code is not a match under these rules. Were the scripts changed on one side?";
        return game.say(game.notice);
    }
    open_data(game, data);
}

private fn open_data(game, data) {
    if "bots" in data { return start_match(game, `bot ${data.bots[0]}`, `bot ${data.bots[1]}`); }
    seat_players(game, "human", "human");
    if data.turns.len() > LAST_TURN { throw "too many turns"; }
    for turn in data.turns {
        game.to_show.push([as_move(game, "a", turn[0]), as_move(game, "b", turn[1])]);
    }
    if "next" in data {
        let side = data.next[0];
        if side != "a" && side != "b" { throw "no such side"; }
        let sender = seat_of(game, side);
        sender.who = "friend";
        game.sealed = #{ side: side, move: as_move(game, side, data.next[1]) };
    }
    game.phase = "invited";
}

private fn as_move(game, side, numbers) {
    let move = numbers.map(|number| #{ x: number % game.width, y: number / game.width });
    if fault_in(game, side, move) != "" { throw "against the laws"; }
    move
}

// Shows the whole match, or hurries to its last turn.
fn accept_invitation(game, from_the_start) {
    if game.phase != "invited" { return; }
    begin_turn(game);
    while !from_the_start && game.phase == "film" && !game.to_show.is_empty() { end_film(game); }
}

fn has_turn_to_show(game) {
    !game.to_show.is_empty() || game.sealed != ()
}

fn show_next_turn(game) {
    if game.to_show.is_empty() {
        let friend = seat_of(game, game.sealed.side);
        friend.move = game.sealed.move;
        friend.ready = true;
        game.sealed = ();
        return move_on(game);
    }
    let turn = game.to_show.shift();
    game.seats[0].move = turn[0];
    game.seats[1].move = turn[1];
    game.next_turn();
}
