// The wiring: it calls the functions that the student writes in the steps.

fn on_click(game, x, y) {
    plant_row(game, x, y);
}

fn on_action(game, action) {
    if action == "grow" { game.evolve(); }
    if action == "clear" { game.clear(); }
}

fn draw(game, view) {
    view.text("Click the board to plant a row.");
    view.stat("Generation", game.generation);
    if view.pointer != () {
        view.area(0, view.pointer.y, game.width, 1, "yellow");
        view.stat("Plants in this row", count_row(game, view.pointer.y));
    }
    view.button("Grow", "grow", #{ key: "space", primary: true });
    view.button("Clear", "clear");
}
