// Asks step 0 which cells will be born and which will die.

// A forecast takes time, and nobody could read one among more towers.
const MOST_TOWERS_IN_FORECAST = 8;

fn fields() {
    // Each cell in these lists is [x, y].
    #{ births: [], deaths: [] }
}

fn make_forecast(game) {
    game.births = [];
    game.deaths = [];
    let runs_by_itself = game.timers("round") > 0;
    if runs_by_itself || game.towers.len() > MOST_TOWERS_IN_FORECAST { return; }
    for y in 0..game.height {
        // Nothing changes far from all live cells, so most of the board can be skipped.
        if game.count("alive", 0, y - 1, game.width, 3) == 0 { continue; }
        for x in 0..game.width {
            if game.count("alive", x - 1, y - 1, 3, 3) > 0 { forecast_cell(game, x, y); }
        }
    }
}

private fn forecast_cell(game, x, y) {
    let alive = game.is_alive(x, y);
    let lives = will_live(alive, count_neighbours(game, x, y));
    if lives && !alive { game.births.push([x, y]); }
    if alive && !lives { game.deaths.push([x, y]); }
}
