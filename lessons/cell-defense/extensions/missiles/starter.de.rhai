// Erweiterung: Gleiter als Raketen

// Was macht ein Gleiter?
// "" heißt, dass es keine Raketen gibt.
fn missile_note() {
    ""
}

// Der Gleiter hat x und y (seine Mitte), range und
// damage.
// Liefere true, wenn er explodiert.
fn explode(game, glider) {
    false
}
