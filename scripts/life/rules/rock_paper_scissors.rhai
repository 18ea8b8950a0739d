// Rock, paper, scissors: three sides chase each other in spirals.
//
// A cell is taken over when enough of its neighbours beat it. Every side beats one and loses to
// another, so nobody can win: from a random fill, the three end up chasing each other in spirals.
//
// Try it: let two neighbours be enough to take a cell over, or demand four.

const NEIGHBOURS_TO_TAKE_OVER = 3;

fn states() {
    ["empty", "rock", "paper", "scissors"]
}

fn next_cell(cell, around) {
    switch cell {
        "empty" => settler(around),
        "rock" => if takes_over(around.paper) { "paper" } else { "rock" },
        "paper" => if takes_over(around.scissors) { "scissors" } else { "paper" },
        "scissors" => if takes_over(around.rock) { "rock" } else { "scissors" },
    }
}

// Who moves into an empty cell. This closes the gaps that would keep the sides apart.
fn settler(around) {
    if takes_over(around.rock) {
        "rock"
    } else if takes_over(around.paper) {
        "paper"
    } else if takes_over(around.scissors) {
        "scissors"
    } else {
        "empty"
    }
}

fn takes_over(neighbours) {
    neighbours >= NEIGHBOURS_TO_TAKE_OVER
}
