// Wie viele Zellen der Reihe y leben.
fn count_row(game, y) {
    let plants = 0;
    for x in 1..game.width {
        if game.is_alive(x, y) { plants += 1; }
    }
    plants
}
