// What is drawn over the cells.

const ZONE_COLOURS = #{ attack: "#ff335590", defence: "#38a8ff90" };

fn draw_board(game, view) {
    if game.phase == "menu" { return; }
    let sides = if game.phase == "editing" { ["attack", "defence"] } else { [side_of_player(game)] };
    for side in sides { draw_zone(game, view, side); }
    draw_warnings(game, view);
    if view.pointer != () { draw_tool(game, view, view.pointer.x, view.pointer.y); }
}

private fn draw_zone(game, view, side) {
    let zone = zone_of(game, side);
    if side == "both" || zone == [0, 0, game.width, game.height] { return; }
    view.area(zone[0], zone[1], zone[2], zone[3], ZONE_COLOURS[side]);
}

// Rings count down to the viruses that are on their way.
private fn draw_warnings(game, view) {
    let warned = [];
    for arrival in arrivals_to_come(game) {
        if [arrival.x, arrival.y] in warned { continue; }
        warned.push([arrival.x, arrival.y]);
        draw_warning(view, arrival, arrival.generation - game.generation);
    }
    if game.phase != "editing" && side_of_player(game) == "defence" && opponent_has_moves(game) {
        draw_warning(view, game.opponent, opponent_is_due_in(game));
    }
}

private fn draw_warning(view, place, generations) {
    view.circle(place.x, place.y + 0.5, 1.6, "red");
    view.label(place.x, place.y - 2.6, generations, "red");
}

private fn draw_tool(game, view, x, y) {
    if game.tool in BLASTS { return view.circle(x, y, BLASTS[game.tool].radius, BLASTS[game.tool].colour); }
    let tool = tool_named(game.tool);
    if tool == () { return; }
    let fits = game.phase == "editing" || refusal_for(game, tool, x, y) == "";
    let corner = corner_for(tool, x, y);
    view.ghost(tool.shape, corner.x, corner.y, if fits { "white" } else { "red" });
}
