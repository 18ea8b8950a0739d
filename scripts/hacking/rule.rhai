// The network's rule. In each function, the first line that applies wins.

fn states() { ["empty", "data", "firewall", "virus", "antivirus", "encrypted"] }

fn next_cell(cell, around) {
    switch cell {
        "empty" => next_empty(around),
        "data" => next_data(around),
        "firewall" => next_firewall(around),
        "virus" => next_virus(around),
        "antivirus" => next_antivirus(around),
        "encrypted" => "encrypted",
    }
}

// Viruses spread wherever nothing guards. Data is born as in Conway's Life.
private fn next_empty(around) {
    if around.virus >= 2 && around.firewall == 0 && around.antivirus == 0 { return "virus"; }
    if around.data == 3 { return "data"; }
    "empty"
}

// Only a firewall protects data that is already there.
private fn next_data(around) {
    if around.virus >= 2 && around.firewall == 0 { return "virus"; }
    if around.total == 2 || around.total == 3 { return "data"; }
    "empty"
}

// A firewall needs two of its kind beside it, and a crowd overloads it.
private fn next_firewall(around) {
    if around.total >= 4 { return "empty"; }
    if around.firewall >= 2 { return "firewall"; }
    "empty"
}

private fn next_virus(around) {
    if around.antivirus >= 1 { return "empty"; }
    if around.total >= 1 && around.total <= 4 { return "virus"; }
    "empty"
}

private fn next_antivirus(around) {
    if around.virus >= 3 { return "empty"; }
    if around.total == 2 || around.total == 3 { return "antivirus"; }
    "empty"
}
