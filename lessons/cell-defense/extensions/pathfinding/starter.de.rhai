// Erweiterung: Ein Weg um Mauern

// steps[y][x] ist die kleinste Zahl von Schritten von
// (x, y) zum Kern, oder -1, wenn es keinen Weg gibt.
fn steps_to_core(game) {
    // Am Anfang haben alle Zellen außer dem Kern -1.
    // pad füllt eine Liste bis zu einer Länge auf.
    let row = [];
    row.pad(game.width, -1);
    let steps = [];
    steps.pad(game.height, row);
    steps[game.core.y][game.core.x] = 0;

    let queue = [game.core];
    // `while` wiederholt, solange der Test stimmt.
    while queue.len() > 0 {
        // shift nimmt den ersten Eintrag heraus.
        let place = queue.shift();
        let n = steps[place.y][place.x];
        for side in sides_of(place) {
            let x = side.x;
            let y = side.y;
            // Schreib hier: Ist (x, y) tot und hat
            // noch -1, gib der Zelle ihre Zahl und häng
            // sie an queue an. Sie kann außerhalb
            // liegen: Frag zuerst game.is_inside.

        }
    }
    steps
}
