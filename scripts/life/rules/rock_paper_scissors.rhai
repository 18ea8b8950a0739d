// Rock, paper, scissors: three sides make spirals.
//
// A cell is taken over when enough of its neighbours beat
// it. Every side beats one and loses to another, so nobody
// can win: from a random fill, the three end up chasing
// each other in spirals.
//
// Try it: let two neighbours be enough to take a cell over,
// or demand four.

const NEIGHBOURS_TO_TAKE_OVER = 3;

fn states() {
    ["empty", "rock", "paper", "scissors"]
}

fn next_cell(cell, around) {
    switch cell {
        "empty" => settler(around),
        "rock" => fight(cell, "paper", around.paper),
        "paper" => fight(cell, "scissors", around.scissors),
        "scissors" => fight(cell, "rock", around.rock),
    }
}

fn fight(cell, enemy, enemies) {
    if takes_over(enemies) { enemy } else { cell }
}

// Who moves into an empty cell. This closes the gaps that
// would keep the sides apart.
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
