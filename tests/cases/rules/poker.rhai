// The neighbours are your hand of cards!
fn states() { ["fold", "ten", "jack", "queen", "king", "ace"] }
fn next_cell(cell, around) {
    let hand = [];
    for row in ["north", "", "south"] {
        for col in ["west", "", "east"] {
            if row == "" && col == "" { continue; }
            let dir = if row != "" && col != "" { row + "_" + col } else { row + col };
            if around[dir] != "fold" { hand.push(around[dir]); }
        }
    }
    hand.sort();
    let cards = hand.len();
    hand.dedup();
    switch hand.len() {
        0 => "fold",
        5 => "ace",
        4 if cards > 5 => "king",
        2 if cards == 3 => hand[-1],
        3..=4 => cell,
        _ => "fold"
    }
}
