fn next_cell(cell, around) {
    let votes = #{};
    for state in ring(around) {
        if state in votes { votes[state] += 1; } else { votes[state] = 1; }
    }
    let best = cell;
    for state in votes.keys() {
        if votes[state] > (votes.get(best) ?? 0) { best = state; }
    }
    best
}
