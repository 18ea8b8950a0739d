fn on_start(game) {
    set_cell(1, 2, "alive");
}
