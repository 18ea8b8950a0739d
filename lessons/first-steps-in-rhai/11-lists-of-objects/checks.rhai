check("The bugs in other rows stay", || expect_sweep([[2, 1], [4, 3], [3, 5]], 3));

check("All bugs in the row go", || expect_sweep([[1, 2], [3, 2], [5, 2], [2, 4], [9, 2]], 2));

check("A row without bugs changes nothing", || expect_sweep([[6, 0], [1, 7]], 6));

private fn expect_sweep(places, y) {
    let game = new_game();
    for (at, index) in places { game.bugs.push(#{ x: at[0], y: at[1], hp: index + 1 }); }
    let before = game.copy();
    let wanted = [];
    for bug in game.bugs {
        if bug.y != y { wanted.push(bug.to_map()); }
    }
    sweep_row(game, y);
    expect_same_items(game.bugs, wanted, "The bugs that stay");
    expect_unchanged(game, before, ["bugs"]);
}
