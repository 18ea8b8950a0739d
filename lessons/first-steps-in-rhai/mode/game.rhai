// The wiring. Each step has a scene of its own, in scenes.rhai.

const AXIS = -0.35;     // the numbers of the columns and rows lie this far out
const WING = ["GG..", "GGG.", ".GGG", "...G", ".GGG", ".GG."];

fn states() { ["empty", "green", "red", "blue", "yellow"] }

fn fields() {
    #{ left: false, right: false, length: 7, heights: [], bugs: [] }
}

fn on_start(game) {
    switch OPEN_STEP {
        "03-results" => game.set_rows(1, 1, WING),
        "07-counting" => game.set_rows(1, 1, ["GGG", "", ".G..G.G.G", "", "GGGGGG", "...G"]),
        "09-lists" => game.heights = [2, 4, 1, 3],
        "10-objects" => game.bugs = [#{ x: 1, y: 3, hp: 5 }],
        "11-lists-of-objects" => release_bugs(game),
    }
}

fn on_click(game, x, y) {
    switch OPEN_STEP {
        "03-results" | "07-counting" => toggle_cell(game, x, y),
        "05-and-or" => on_action(game, if x < game.width / 2 { "left" } else { "right" }),
        "06-loops" => game.length = x + 1,
        "09-lists" => resize_tower(game, x, y),
        "10-objects" => game.bugs.push(make_bug(x, y)),
        "11-lists-of-objects" => sweep_row(game, y),
    }
}

fn on_action(game, action) {
    switch action {
        "left" => game.left = !game.left,
        "right" => game.right = !game.right,
        "crawl" => let_bugs_crawl(game),
        "release" => release_bugs(game),
    }
}

// The scenes paint on a copy, so each change to the code shows at once.
fn draw(game, view) {
    view.layout = "below";
    let picture = game.copy();
    switch OPEN_STEP {
        "01-calls" => show_face(picture, view),
        "02-variables" => show_variables(picture, view),
        "03-results" => show_mirror(picture, view),
        "04-if" => show_beach(picture, view),
        "05-and-or" => show_lamps(picture, view),
        "06-loops" => show_bridge(picture, view),
        "07-counting" => show_counts(picture, view),
        "08-nested-loops" => show_rectangle(picture, view),
        "09-lists" => show_towers(picture, view),
        "10-objects" => show_crawlers(game, view),
        "11-lists-of-objects" => show_swarm(game, view),
    }
    view.board(picture);
    show_places(game, view);
}

private fn toggle_cell(game, x, y) {
    game.set_cell(x, y, if game.is_alive(x, y) { "empty" } else { "green" });
}

private fn show_places(game, view) {
    for x in 1..game.width { view.label(x, AXIS, x, "grey"); }
    for y in 1..game.height { view.label(AXIS, y, y, "grey"); }
    view.label(AXIS, AXIS, 0, "grey");
    if view.pointer != () { view.caption(`x = ${view.pointer.x}, y = ${view.pointer.y}`); }
}
