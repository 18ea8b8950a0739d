// A match across the class. Each player has a screen of their own, so both plan at the same time.
// `game.seat` tells whose click or whose screen it is: 1 for Blue, 2 for Orange, 0 for a spectator.

fn on_match(game, variant) {
    seat_players(game, "classmate", "classmate");
    if variant == "In real time" { begin_live(game); } else { begin_turn(game); }
}

fn is_across_class(game) {
    game.seats[0].who == "classmate"
}

// Whether a side is played from this screen. Only then may its plan be shown or changed.
fn is_played_here(game, seat) {
    if !is_across_class(game) { return seat.who == "human"; }
    game.seat > 0 && seat == game.seats[game.seat - 1]
}
