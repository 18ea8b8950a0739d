// Whether each pattern that the student has put down is allowed there.
fn probe(game) {
    reset_energy(game);
    let answers = [];
    for plan in game.palette {
        let allowed = placing_problem(game, plan.rows, plan.x, plan.y) == "";
        answers.push(`${plan.name} (${plan.x}, ${plan.y}): ${allowed}`);
    }
    answers
}

fn catch_start(game) {
    catch_place(game, 12, 8, "block");
}

fn catch_tools() {
    [
        #{ name: "block", label: "Block" },
        #{ name: "boat", label: "Boat" },
        #{ name: "beehive", label: "Beehive" },
    ]
}

// Marks show the plan, with its top left corner on the click.
fn catch_place(game, x, y, tool) {
    let rows = pattern_library()[tool];
    game.palette = [#{ name: tool, rows: rows, cost: 0, x: x, y: y }];
    game.clear_marks();
    for (row, dy) in rows {
        for (cell, dx) in row {
            if cell == 1 && game.is_inside(x + dx, y + dy) { game.mark(x + dx, y + dy, "shield"); }
        }
    }
}

fn catch_example(game) {
    catch_place(game, game.width - 3, 8, "beehive");
}
