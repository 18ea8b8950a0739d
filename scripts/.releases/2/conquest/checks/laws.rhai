// The rule and the laws of Conquest.

fn two_players() {
    let game = started_game();
    start_match(game, "human", "human");
    game
}

// Both sides click their cells and press Done, and the film is skipped.
fn play_turn(game, for_a, for_b) {
    for cell in for_a { game.click(cell[0], cell[1]); }
    game.act("done");
    game.act("take_over");
    for cell in for_b { game.click(cell[0], cell[1]); }
    game.act("done");
    game.act("skip");
}

// A glider of one side that flies into the other side's fortress.
fn send_glider(game, side) {
    let fortress = fortress_of(game, foe_of(side));
    if side == "a" {
        game.set_rows(fortress.x - 8, fortress.y - 8, [".A.", "..A", "AAA"]);
    } else {
        game.set_rows(fortress.x + fortress.width + 5, fortress.y - 8, [".B.", "B..", "BBB"]);
    }
}

check("a newborn joins most of its parents", || {
    expect_equal(next_state("empty", #{ a: 2, b: 1 }), "a", "the child of two a and one b");
    expect_equal(next_state("empty", #{ a: 1, b: 2 }), "b", "the child of one a and two b");
    expect_equal(next_state("empty", #{ a: 2, b: 2 }), "empty", "an empty cell with four neighbours");
});

check("a survivor keeps its side", || {
    expect_equal(next_state("a", #{ b: 3 }), "a", "an a cell among three b");
    expect_equal(next_state("b", #{ a: 1, b: 1 }), "b", "a b cell with two neighbours");
    expect_equal(next_state("b", #{ a: 2, b: 2 }), "empty", "a b cell with four neighbours");
});

check("a side changes at most three cells, in its own country", || {
    let game = two_players();
    given("Blue clicks once abroad and four times at home");
    for cell in [[40, 5], [10, 5], [11, 5], [10, 6], [20, 20]] { game.click(cell[0], cell[1]); }
    expect_places(game, game.seats[0].move, [[10, 5], [11, 5], [10, 6]], "Blue's move");
});

check("a move stays hidden until both are done", || {
    let game = two_players();
    let before = view_of(game, 1000).drawings.len();
    for cell in [[10, 5], [11, 5], [10, 6]] { game.click(cell[0], cell[1]); }
    game.act("done");
    game.act("take_over");
    given("Blue has planned three cells, and now Orange plans");
    expect_equal(game.population, 0, "the number of cells on the board");
    expect_equal(view_of(game, 1000).drawings.len(), before, "the number of drawings on the board");
});

check("a turn runs its generations, and a change can clear a cell", || {
    let game = two_players();
    game.set_rows(40, 4, ["AAA"]);
    given("Blue places an L, and Orange clears the middle of a blue line", game);
    play_turn(game, [[10, 5], [11, 5], [10, 6]], [[41, 4]]);
    expect_equal(game.generation, GENERATIONS_PER_TURN, "the generation");
    expect_places(game, game.cells("a"), [[10, 5], [11, 5], [10, 6], [11, 6]], "Blue's cells");
});

check("the first cell in a fortress wins, in any generation", || {
    let game = two_players();
    send_glider(game, "b");
    given("an orange glider flies at Blue's fortress", game);
    play_turn(game, [], []);
    expect_equal([game.outcome, game.winner], ["fortress", 2], "the outcome and the winner");
    expect(game.generation < GENERATIONS_PER_TURN, "The match should stop as soon as the fortress falls.");
});

check("both fortresses at once is a draw", || {
    let game = two_players();
    send_glider(game, "a");
    send_glider(game, "b");
    given("two gliders arrive in the same generation", game);
    play_turn(game, [], []);
    expect_equal([game.outcome, game.winner], ["draw", 0], "the outcome and the winner");
});

check("after the last turn, more cells abroad win", || {
    let game = two_players();
    game.set_rows(35, 2, ["AA", "AA"]);
    game.turn = LAST_TURN - 2;
    given("a blue block stands in Orange's country for the last two turns", game);
    play_turn(game, [], []);
    expect_equal(game.outcome, "", "the outcome before the last turn");
    play_turn(game, [], []);
    expect_equal([game.outcome, game.winner, game.seats[0].abroad], ["ground", 1, 8], "the outcome, the winner and Blue's cells abroad");
});

check("the guided game can be won by following it", || {
    let game = started_game();
    game.act("guide");
    for page in GUIDE {
        for cell in page.cells { game.click(cell[0], cell[1]); }
        game.act("done");
        game.act("skip");
    }
    expect_equal(game.winner, 1, "the winner");
});

check("in real time, changes are earned and spent", || {
    let game = started_game();
    start_live(game, "human");
    for cell in [[10, 5], [11, 5], [10, 6], [20, 20]] { game.click(cell[0], cell[1]); }
    game.act("drop a");
    given("Blue clicks four cells at the start and drops them");
    expect_equal([game.population, game.seats[0].changes], [3, 0], "the cells on the board and Blue's changes");
    game.wait(GENERATION_TIME * GENERATIONS_PER_CHANGE);
    expect_equal([game.population, game.seats[0].changes], [4, 1], "the cells on the board and Blue's changes");
});
