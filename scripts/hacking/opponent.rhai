// The scripted opponent. It plays whichever side the player does not.

const AIMING_TRIES = 30;

fn fields() {
    #{
        opponent: #{
            moves_made: 0,
            // Where the attacker will strike next. The player sees it coming.
            x: 0,
            y: 0,
        },
    }
}

fn opponent_has_moves(game) {
    game.opponent.moves_made < game.level.opponent_moves
}

fn opponent_is_due_in(game) {
    (game.opponent.moves_made + 1) * game.level.opponent_pause - game.generation
}

fn play_opponent(game) {
    if !opponent_has_moves(game) || opponent_is_due_in(game) > 0 { return; }
    if side_of_player(game) == "attack" { defend(game); } else { drop_viruses(game, game.opponent.x, game.opponent.y); }
    game.opponent.moves_made += 1;
    aim_opponent(game);
}

// The attacker looks for open ground with no guard near it.
fn aim_opponent(game) {
    if !opponent_has_moves(game) || side_of_player(game) == "attack" { return; }
    let zone = zone_of(game, "attack");
    for attempt in 0..AIMING_TRIES {
        game.opponent.x = zone[0] + game.random(0, zone[2] - 1);
        game.opponent.y = zone[1] + game.random(0, zone[3] - 1);
        if is_open(game, game.opponent.x - 3, game.opponent.y - 3, 7) { return; }
    }
}

// The defender builds an antivirus L in the way of the virus that is nearest to its data.
private fn defend(game) {
    let zone = zone_of(game, "defence");
    let data = game.cells("data");
    if data.is_empty() { return; }
    let treasure = game.pick(data);
    let threat = nearest_virus(game, treasure);
    if threat == () { return; }
    let length = max(distance(threat, treasure), 1);
    for walked in 3..length {
        let x = threat.x + (treasure.x - threat.x) * walked / length;
        let y = threat.y + (treasure.y - threat.y) * walked / length;
        if lies_in(zone, x, y) && is_open(game, x - 1, y - 1, 4) {
            game.stamp(CORNER, x, y, "antivirus");
            return game.ripple(x, y, 3, "blue");
        }
    }
}

private fn nearest_virus(game, place) {
    let nearest = ();
    let least = game.width + game.height;
    for virus in game.cells("virus") {
        let apart = distance(virus, place);
        if apart < least {
            nearest = virus;
            least = apart;
        }
    }
    nearest
}

private fn distance(from, to) {
    max(abs(from.x - to.x), abs(from.y - to.y))
}

private fn is_open(game, x, y, size) {
    game.count("empty", x, y, size, size) == size * size
}
