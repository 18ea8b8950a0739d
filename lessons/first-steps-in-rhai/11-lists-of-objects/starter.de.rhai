// Nimm die Käfer in Zeile y aus game.bugs heraus.
fn sweep_row(game, y) {
    let staying = [];
    // Schreib hier: eine Schleife über game.bugs. Hänge
    // jeden Käfer, der nicht in Zeile y ist, an staying
    // an.

    game.bugs = staying;
}
