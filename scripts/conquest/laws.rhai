// The laws of Conquest. They need nothing but the board, so bots can use them too.
// A side is "a" (left) or "b" (right). A move is a list of places, each `#{x, y}`.

const CHANGES_PER_TURN = 3;
const GENERATIONS_PER_TURN = 100;
const LAST_TURN = 30;

const FORTRESS_WIDTH = 4;
const FORTRESS_HEIGHT = 4;
const FORTRESS_GAP = 3;     // cells between a fortress and the back edge

fn foe_of(side) {
    if side == "a" { "b" } else { "a" }
}

fn country_of(game, side) {
    let width = game.width / 2;
    #{ x: if side == "a" { 0 } else { game.width - width }, y: 0, width: width, height: game.height }
}

fn fortress_of(game, side) {
    #{
        x: if side == "a" { FORTRESS_GAP } else { game.width - FORTRESS_GAP - FORTRESS_WIDTH },
        y: (game.height - FORTRESS_HEIGHT) / 2,
        width: FORTRESS_WIDTH,
        height: FORTRESS_HEIGHT,
    }
}

fn lies_in(area, x, y) {
    x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height
}

fn cells_in(game, side, area) {
    game.count(side, area.x, area.y, area.width, area.height)
}

// How many cells a side has in the other country. Their sum decides a match that nobody wins.
fn cells_abroad(game, side) {
    cells_in(game, side, country_of(game, foe_of(side)))
}

fn has_conquered(game, side) {
    cells_in(game, side, fortress_of(game, foe_of(side))) > 0
}

// Why a move is against the laws, or "" if it is not. Bots and codes can hold anything.
fn fault_in(game, side, move) {
    if type_of(move) != "array" { return "A move must be a list of places."; }
    if move.len() > CHANGES_PER_TURN { return `A move has at most ${CHANGES_PER_TURN} changes.`; }
    let seen = [];
    for place in move {
        if !is_place(place) { return "Each place needs the whole numbers x and y."; }
        if !lies_in(country_of(game, side), place.x, place.y) {
            return "You can only change cells in your own country.";
        }
        if [place.x, place.y] in seen { return "A move cannot change a cell twice."; }
        seen.push([place.x, place.y]);
    }
    ""
}

private fn is_place(value) {
    type_of(value) == "map" && type_of(value.get("x")) == "i64" && type_of(value.get("y")) == "i64"
}

// A change puts one of your cells on an empty place, or clears whatever is there.
fn make_move(game, side, move) {
    for place in move {
        let state = if game.is_alive(place.x, place.y) { "empty" } else { side };
        game.set_cell(place.x, place.y, state);
    }
}

// Runs generations until a fortress falls, and gives how many ran.
fn advance(game, generations) {
    let goals = [];
    for side in ["a", "b"] {
        let goal = fortress_of(game, foe_of(side));
        goal.state = side;
        goals.push(goal);
    }
    game.evolve_until(generations, goals)
}

// A private copy of the game, one turn later, as if the other side did nothing.
fn try_move(game, side, move) {
    let future = game.copy();
    make_move(future, side, move);
    advance(future, GENERATIONS_PER_TURN);
    future
}
