// A new bug.
fn make_bug(x, y) {
    #{ x: x, y: y, hp: 5 }
}

// One cell to the right, which costs 1 hp.
fn crawl(bug) {
    bug.x += 1;
    bug.hp -= 1;
}
