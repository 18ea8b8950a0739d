fn on_start(game) {
    let enemy = #{ hp = 3 };
}
