const BUGS = [#{ x: 1, y: 3, hp: 5 }, #{ x: 6, y: 2, hp: 3 }, #{ x: 0, y: 7, hp: 1 }];

check("The bug moves one cell to the right", || {
    for bug in BUGS { expect_equal(after_crawl(bug).x, bug.x + 1, "`bug.x` after `crawl(bug)`"); }
});

check("The bug loses 1 hp", || {
    for bug in BUGS { expect_equal(after_crawl(bug).hp, bug.hp - 1, "`bug.hp` after `crawl(bug)`"); }
});

check("The bug stays in its row", || {
    for bug in BUGS { expect_equal(after_crawl(bug).y, bug.y, "`bug.y` after `crawl(bug)`"); }
});

check("make_bug still makes a bug with 5 hp", || {
    for bug in BUGS {
        let wanted = #{ x: bug.x, y: bug.y, hp: 5 };
        expect_equal(make_bug(bug.x, bug.y), wanted, `make_bug(${bug.x}, ${bug.y})`);
    }
});

private fn after_crawl(bug) {
    let game = new_game();
    game.bugs = [bug];
    given(`A bug at x ${bug.x}, y ${bug.y} with ${bug.hp} hp`, game);
    crawl(game.bugs[0]);
    game.bugs[0]
}
