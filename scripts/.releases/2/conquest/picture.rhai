// What is drawn on the board.

const SIDES = #{
    a: #{ name: "Blue", colour: "cyan", land: "#38e0f040", faint: "#38e0f070", key: "a", drop: "drop a" },
    b: #{ name: "Orange", colour: "orange", land: "#ff9f4340", faint: "#ff9f4370", key: "l", drop: "drop b" },
};

fn draw_board(game, view) {
    for side in ["a", "b"] { draw_country(game, view, side); }
    switch game.phase {
        "film" => view.board(film_picture(game)),
        "planning" => draw_planning(game, view),
        "live" => {
            for seat in game.seats { draw_plan(game, view, seat); }
        }
    }
}

private fn draw_country(game, view, side) {
    let land = country_of(game, side);
    view.area(land.x, land.y, land.width, land.height, SIDES[side].land);
    let fortress = fortress_of(game, side);
    view.area(fortress.x, fortress.y, fortress.width, fortress.height, SIDES[side].colour);
    let middle = #{ x: fortress.x + (fortress.width - 1) / 2.0, y: fortress.y + (fortress.height - 1) / 2.0 };
    view.thing(middle, #{ symbol: "star", colour: SIDES[side].faint, size: 2.4 });
    view.label(middle.x, fortress.y - 1.4, "Fortress", SIDES[side].colour);
}

// Only the side that is planning sees its plan.
private fn draw_planning(game, view) {
    let seat = planner(game);
    for cell in game.preview.cells { view.ghost([[1]], cell[0], cell[1], SIDES[seat.side].faint); }
    let page = guide_page(game);
    if page != () {
        for cell in page.cells { view.circle(cell[0], cell[1], 0.6, "yellow"); }
    }
    draw_plan(game, view, seat);
}

private fn draw_plan(game, view, seat) {
    for place in seat.move {
        if game.is_alive(place.x, place.y) {
            view.thing(place, #{ symbol: "cross", colour: "red" });
        } else {
            view.thing(place, #{ symbol: "rounded", colour: "white" });
        }
    }
}
