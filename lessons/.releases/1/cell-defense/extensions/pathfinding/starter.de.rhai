// Erweiterung: Ein Weg um Mauern

// steps[y][x] ist die kleinste Zahl von Schritten von
// (x, y) zum Kern, oder -1, wenn es keinen Weg gibt.
fn steps_to_core(game) {
    // Eine Karte voller -1.
    let row = [];
    row.pad(game.width, -1);
    let steps = [];
    steps.pad(game.height, row);

    steps
}
