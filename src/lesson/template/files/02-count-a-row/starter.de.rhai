// Wie viele Zellen der Reihe y leben.
fn count_row(game, y) {
    0
}
