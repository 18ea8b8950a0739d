// A half-written step may give anything. The game then says what is wrong and carries on.

fn fields() {
    #{ complaint: "" }
}

// Gives the result of the function `name` if it is the same kind of value as `fallback`.
fn trusted(game, name, result, fallback) {
    if type_of(result) == type_of(fallback) { return result; }
    game.complaint = wrong_kind(name, result, fallback);
    fallback
}

fn wrong_kind(name, result, fallback) {
    if result == () { return `${name} gave no result. Put the result on its last line.`; }
    let shown = result.to_debug();
    switch type_of(fallback) {
        "bool" => `${name} should give true or false, but it gave ${shown}.`,
        "i64" => `${name} should give a whole number, but it gave ${shown}.`,
        "string" => `${name} should give a text in quotes, but it gave ${shown}.`,
        "array" => `${name} should give a list, but it gave ${shown}.`,
        _ => `${name} should give an object, but it gave ${shown}.`,
    }
}

// Like ==, which would stop the game if the two were different kinds of value.
fn is_same(first, second) {
    type_of(first) == type_of(second) && first == second
}

// Gives those items of a list that are places on the board.
fn trusted_places(game, name, result) {
    let places = [];
    for place in trusted(game, name, result, []) {
        if !has_numbers(game, name, place, ["x", "y"]) { continue; }
        if game.is_inside(place.x, place.y) {
            places.push(place);
        } else {
            game.complaint = `${name} chose (${place.x}, ${place.y}), which is off the board.`;
        }
    }
    places
}

fn has_numbers(game, name, item, fields) {
    let is_object = type_of(item) == "map" || type_of(item) == type_of(game.core);
    for field in fields {
        if !is_object || type_of(item.get(field)) != "i64" {
            let shown = item.to_debug();
            game.complaint = `${name} gave ${shown}, which has no whole number called ${field}.`;
            return false;
        }
    }
    true
}
