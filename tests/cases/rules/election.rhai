const WEIGHT = #{ north: 3, east: 3, south: 3, west: 3, north_east: 2, south_east: 2, south_west: 2, north_west: 2 };
fn states() { ["undecided", "red", "blue", "green", "yellow", "pirate"] }
fn next_cell(cell, around) {
    let votes = #{};
    votes[cell] = 4;
    for dir in WEIGHT.keys() {
        let party = around[dir];
        votes[party] = (if party in votes { votes[party] } else { 0 }) + WEIGHT[dir];
    }
    votes.remove("undecided");
    let ranking = votes.keys();
    if ranking.is_empty() { return "undecided"; }
    ranking.sort(|a, b| votes[b] - votes[a]);
    if ranking.len() > 1 && votes[ranking[0]] == votes[ranking[1]] { return cell; }
    ranking[0]
}
