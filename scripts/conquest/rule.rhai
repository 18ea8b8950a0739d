// Conway's rule for two sides. All live cells count, whoever owns them.

fn states() { ["empty", "a", "b"] }

fn next_cell(cell, around) {
    if cell == "empty" {
        if around.total != 3 { return "empty"; }
        // A newborn joins the side of most of its three parents.
        return if around.a > around.b { "a" } else { "b" };
    }
    // A survivor keeps its side.
    if around.total == 2 || around.total == 3 { cell } else { "empty" }
}
