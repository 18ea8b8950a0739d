// The tools, scores and endings of the three games.

const ONE_OF_EACH = ["DD..F..VVV..AAAA..E"];
const BLOCK = ["DD", "DD"];

fn begun(level) {
    let game = started_game();
    start_level(game, level, -1);
    game.act("begin");
    game
}

fn place(game, tool, x, y) {
    game.tool = tool;
    game.click(x, y);
}

check("the scores", || {
    for example in [["hacking", 28], ["defense", 33], ["classic", 2]] {
        let game = begun(#{ game: example[0], rows: ONE_OF_EACH });
        given(`the game "${example[0]}" with 2 data, 1 firewall, 3 viruses and 4 antivirus`);
        expect_equal(score(game), example[1], "the score");
    }
});

check("Classic gives a bonus for stable patterns and keeps the best score", || {
    let game = begun(#{ game: "classic", title: "Test", rows: BLOCK });
    game.set_rows(20, 20, [".D.", "..D", "DDD"]);
    given("a block and a glider run for 10 generations");
    game.act("run_or_pause");
    game.wait(10 * GENERATION_TIME);
    expect_equal([score(game), best_score(game, "Test")], [17, 17], "the score and the best score");
});

check("cells cost energy and stock", || {
    let game = begun(#{ game: "defense", energy: 10, stock: #{ firewall: 9, antivirus: 1 } });
    given("10 energy and one antivirus; the player tries two firewall Ls and two antivirus cells");
    for x in [10, 20] { place(game, "firewall_l", x, 10); }
    for x in [10, 20] { place(game, "antivirus", x, 20); }
    expect_equal([game.count("firewall"), game.count("antivirus"), game.energy], [3, 1, 3], "the firewalls, antivirus cells and energy");
});

check("viruses cannot be erased or built over", || {
    let game = begun(#{ game: "defense", energy: 10, rows: ["VV"], stock: #{ empty: 5, antivirus: 5 } });
    place(game, "empty", 0, 0);
    place(game, "antivirus", 1, 0);
    expect_equal(game.count("virus"), 2, "the number of viruses");
});

check("a level has only its own tools and zone", || {
    let game = begun(#{ stock: #{ virus: 5 }, attack_zone: [0, 0, 10, 5] });
    place(game, "encrypted", 1, 1);
    place(game, "virus", 3, 7);
    place(game, "virus", 7, 3);
    expect_places(game, game.cells("virus") + game.cells("encrypted"), [[7, 3]], "the cells placed");
});

check("Hacking is won by share and count, and lost by time or placements", || {
    for example in [[["VV"], 50, "won"], [["VV"], 3, "lost"], [["V"], 50, "lost"]] {
        let game = begun(#{ rows: ["", "", "", "", "", ""] + example[0], time: example[1], least_viruses: 30 });
        given(`the viruses ${example[0]} have ${example[1]} generations to become 30`);
        game.act("run_or_pause");
        game.wait(20 * GENERATION_TIME);
        expect_equal(game.outcome, example[2], "the outcome");
    }
});

check("Network Defense is not won while viruses are still to come", || {
    let game = begun(#{ game: "defense", energy: 5, rows: BLOCK, arrivals: [#{ generation: 3, x: 40, y: 30 }] });
    game.set_rows(40, 31, ["AA", "A."]);
    game.act("step");
    expect_equal(game.outcome, "", "the outcome before the viruses arrive");
    for generation in 0..3 { game.act("step"); }
    expect_equal(game.outcome, "won", "the outcome after the antivirus has caught them");
});

check("Network Defense is lost when the energy reaches 0", || {
    let game = begun(#{ game: "defense", energy: 2, rows: ["VV"], stock: #{ firewall: 1 } });
    place(game, "firewall", 40, 30);
    game.act("step");
    expect_equal(game.outcome, "lost", "the outcome");
});

check("the three power-ups", || {
    let game = begun(#{ game: "defense", energy: 30, rows: ONE_OF_EACH, stock: #{ purge: 1, breach: 1, battery: 1 } });
    game.energy = 5;
    place(game, "purge", 8, 0);
    place(game, "breach", 16, 0);
    place(game, "breach", 4, 0);
    for press in 0..2 { game.act("battery"); }
    given("one of each power-up, and the player tries breach and battery twice");
    expect_equal(game.rows()[0].sub_string(0, 19), "DD..F.......A......", "the top row");
    expect_equal(game.energy, 5 + BATTERY_ENERGY, "the energy");
});

check("the stamps keep data safe", || {
    let game = begun(#{ game: "defense", energy: 50, stock: #{ firewall: 16 } });
    game.set_rows(40, 30, BLOCK);
    game.set_rows(20, 30, ["VV"]);
    place(game, "firewall_ring", 40, 30);
    given("a block in a firewall ring, and an outbreak that runs for 100 generations", game);
    game.evolve(100);
    expect_equal([game.count("data"), game.count("firewall")], [4, 16], "the data and the firewalls");
});
