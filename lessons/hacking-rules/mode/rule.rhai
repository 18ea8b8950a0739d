// Each state has a function of its own, and each of them is a step of the lesson.

fn states() { ["empty", "data", "firewall", "virus", "antivirus", "encrypted"] }

fn next_cell(cell, around) {
    if cell == "data" { return next_data(around); }
    if cell == "empty" { return next_empty(around); }
    if cell == "virus" { return next_virus(around); }
    if cell == "firewall" { return next_firewall(around); }
    if cell == "antivirus" { return next_antivirus(around); }
    // Encrypted cells are walls. They never change.
    cell
}
