const WANTED = #{
    block: ["OO", "OO"],
    tub: [".O.", "O.O", ".O."],
    boat: ["OO.", "O.O", ".O."],
    beehive: [".OO.", "O..O", ".OO."],
};

check("All four are there, as rows of 0 and 1", || {
    for name in WANTED.keys() { rows_of(name); }
});

check("No pattern changes", || {
    for name in WANTED.keys() {
        let game = board_with(rows_of(name));
        let before = game.copy();
        game.evolve();
        expect_board(game, before, `Your ${name} one round later`);
    }
});

check("The block has its shape", || expect_shape("block"));
check("The tub has its shape", || expect_shape("tub"));
check("The boat has its shape", || expect_shape("boat"));
check("The beehive has its shape", || expect_shape("beehive"));

private fn rows_of(name) {
    let library = pattern_library();
    expect(name in library, `The library has no pattern called ${name}.`);
    library[name]
}

private fn board_with(rows) {
    let game = new_game(max(rows[0].len(), 4) + 3, max(rows.len(), 4) + 2);
    game.stamp(rows, 1, 1, "alive");
    game
}

private fn expect_shape(name) {
    let game = board_with(rows_of(name));
    let wanted = new_game(game.width, game.height);
    wanted.set_rows(1, 1, WANTED[name]);
    if gaps(game) != gaps(wanted) {
        expect_board(game, wanted, `The ${name}, which may be turned or mirrored`);
    }
}

// The distances between all pairs of cells. Turning and mirroring do not change them.
private fn gaps(game) {
    let cells = game.cells("alive");
    let gaps = [];
    for a in cells {
        for b in cells { gaps.push((a.x - b.x) ** 2 + (a.y - b.y) ** 2); }
    }
    gaps.sort();
    gaps
}
