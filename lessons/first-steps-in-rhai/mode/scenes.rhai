// What the board shows in each step. Most scenes call the function that you write there.

const BUG_HP = 5;

fn show_face(game, view) {
    draw_face(game);
    view.area(7, 2, 1, 1, "blue");
    view.area(5, 4, 1, 1, "red");
    view.text("The frames show where the eye and the nose belong. Point at a cell to see its x and y.");
}

fn show_variables(game, view) {
    paint_with_variables(game);
    for cell in game.cells("red") { view.text(`The red cell is at x ${cell.x}, y ${cell.y}.`); }
}

fn paint_with_variables(game) {
    let x = 2;
    let y = x + 1;
    x += 4;
    game.set_cell(x, y, "red");
}

fn show_mirror(game, view) {
    for cell in game.cells("green") {
        let x = mirror(cell.x);
        if game.is_inside(x, cell.y) { game.set_cell(x, cell.y, "yellow"); }
    }
    view.text("Click to paint green cells. The yellow ones are where your function puts their mirror images.");
    for x in [0, 1, 2] { view.stat(`mirror(${x})`, mirror(x)); }
}

fn show_beach(game, view) {
    for y in 0..game.height {
        let colour = colour_of_row(y);
        for x in 0..game.width { game.set_cell(x, y, colour); }
    }
    view.text("Each row has the colour that your function gives for its y.");
}

fn show_lamps(game, view) {
    light_lamps(game, game.left, game.right);
    for lamp in [[2, "green"], [5, "yellow"], [8, "red"]] { view.area(lamp[0], 2, 1, 1, lamp[1]); }
    show_switch(view, 3, "left", game.left);
    show_switch(view, 7, "right", game.right);
    view.button("Flip left", "left");
    view.button("Flip right", "right");
}

fn light_lamps(game, left, right) {
    if left && right {
        game.set_cell(2, 2, "green");
    }
    if left || right {
        game.set_cell(5, 2, "yellow");
    }
    if !left {
        game.set_cell(8, 2, "red");
    }
}

private fn show_switch(view, x, name, is_on) {
    view.thing(#{ x: x, y: 5 }, #{ symbol: if is_on { "circle" } else { "ring" }, size: 0.8 });
    view.label(x, 6, `${name} = ${is_on}`, "white");
}

fn show_bridge(game, view) {
    draw_bridge(game, game.length);
    view.area(0, 4, game.length, 1, "yellow");
    view.text("Click a column to choose how long the bridge must be.");
    view.stat("length", game.length);
}

fn show_counts(game, view) {
    for y in 1..game.height { view.label(game.width - 1, y, count_cells(game, y), "yellow"); }
    view.text("The yellow numbers are what your function gives for each row. Click to paint or erase.");
}

fn show_rectangle(game, view) {
    paint_with_loops(game);
    for (cell, index) in game.cells("blue") { view.label(cell.x, cell.y, index + 1, "white"); }
    view.text("The numbers show in which order the cells were painted.");
}

fn paint_with_loops(game) {
    for dy in -1..=1 {
        for dx in 0..4 {
            let x = 3 + dx;
            let y = 4 + dy;
            game.set_cell(x, y, "blue");
        }
    }
}

// The old towers are painted over the new ones, so that what has grown stands out.
fn show_towers(game, view) {
    let grown = taller(game.heights);
    paint_towers(game, grown, "green");
    paint_towers(game, game.heights, "blue");
    view.text("Blue is the old list, and green is what your list adds. Click to change a tower.");
    view.stat("heights", `${game.heights}`);
    view.stat("taller(heights)", `${grown}`);
}

private fn paint_towers(game, heights, colour) {
    for (height, index) in heights {
        for y in max(game.height - height, 0)..game.height {
            if game.is_inside(2 * index + 2, y) { game.set_cell(2 * index + 2, y, colour); }
        }
    }
}

fn resize_tower(game, x, y) {
    let index = max(x - 1, 0) / 2;
    if index < game.heights.len() { game.heights[index] = game.height - y; }
}

fn show_crawlers(game, view) {
    show_bugs(game, view);
    for bug in game.bugs { view.label(bug.x, bug.y + 0.6, `hp: ${bug.hp}`, "white"); }
    view.text("Click the board to make a bug.");
    view.button("Crawl", "crawl", #{ primary: true });
}

fn let_bugs_crawl(game) {
    for bug in game.bugs { crawl(bug); }
    let width = game.width;
    game.bugs.retain(|bug| bug.hp > 0 && bug.x < width);
}

fn show_swarm(game, view) {
    show_bugs(game, view);
    if view.pointer != () { view.area(0, view.pointer.y, game.width, 1, "cyan"); }
    view.text("Click a row to sweep it.");
    view.stat("game.bugs.len()", game.bugs.len());
    view.button("New bugs", "release", #{ primary: true });
}

fn release_bugs(game) {
    game.bugs = [];
    for x in 1..game.width {
        game.bugs.push(#{ x: x, y: game.random(2, 5), hp: BUG_HP });
    }
}

private fn show_bugs(game, view) {
    for bug in game.bugs { view.thing(bug, #{ symbol: "hexagon", colour: "orange", size: 0.7 }); }
}
