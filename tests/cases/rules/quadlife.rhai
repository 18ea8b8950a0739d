// QuadLife: the baby has most parents' colour, or the fourth if all three differ.
const TEAMS = ["red", "green", "blue", "yellow"];
fn states() { ["dead"] + TEAMS }
fn next_cell(cell, around) {
    let parents = [around.north, around.north_east, around.east, around.south_east, around.south, around.south_west, around.west, around.north_west];
    parents.drain(|p| p == "dead");
    if cell != "dead" { return if parents.len() in [2, 3] { cell } else { "dead" }; }
    if parents.len() != 3 { return "dead"; }
    if parents[0] == parents[1] || parents[0] == parents[2] { return parents[0]; }
    if parents[1] == parents[2] { return parents[1]; }
    TEAMS.find(|t| t !in parents)
}
