// The energy after paying for the marked cells and then erasing all the others.
fn probe(game) {
    reset_energy(game);
    for cell in game.marks("shield") { pay_for_cell(game, cell.x, cell.y); }
    for cell in game.cells("alive") {
        if game.mark_at(cell.x, cell.y) == "" { refund_cell(game, cell.x, cell.y); }
    }
    `Energy after erasing the cells that were born: ${game.energy}`
}

fn catch_start(game) {
    catch_place(game, 4, 7, "paid");
    catch_place(game, 7, 4, "born");
}

fn catch_tools() {
    [#{ name: "paid", label: "Paid cell" }, #{ name: "born", label: "Cell that was born" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
    let paid = game.marks("shield").filter(|cell| cell.x != x || cell.y != y);
    if tool == "paid" && game.is_alive(x, y) { paid.push(#{ x: x, y: y }); }
    game.clear_marks();
    for cell in paid { game.mark(cell.x, cell.y, "shield"); }
}

fn catch_example(game) {
    catch_place(game, 1, 12, "paid");
    catch_place(game, 11, 2, "born");
}
