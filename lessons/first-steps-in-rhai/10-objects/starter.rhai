// Finished: a new bug. The field x gets the value of
// the variable x.
fn make_bug(x, y) {
    #{ x: x, y: y, hp: 5 }
}

// One cell to the right, which costs 1 hp.
fn crawl(bug) {
    // Write here: change two fields of bug.

}
