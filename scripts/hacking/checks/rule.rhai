// The network's rule, line by line.

// Each case is [neighbours, next state].
fn expect_cases(cell, cases) {
    for example in cases {
        given(`a "${cell}" cell with the neighbours ${example[0]}`);
        expect_equal(next_state(cell, example[0]), example[1], "its next state");
    }
}

check("empty cells", || expect_cases("empty", [
    [#{ virus: 2 }, "virus"],
    [#{ virus: 1 }, "empty"],
    [#{ virus: 2, firewall: 1 }, "empty"],
    [#{ virus: 2, antivirus: 1 }, "empty"],
    [#{ data: 3 }, "data"],
    [#{ data: 3, virus: 2 }, "virus"],
    [#{ data: 3, virus: 2, firewall: 1 }, "data"],
    [#{ data: 2, encrypted: 1 }, "empty"],
    [#{ data: 4 }, "empty"],
]));

check("data cells", || expect_cases("data", [
    [#{ virus: 2 }, "virus"],
    [#{ virus: 2, antivirus: 1 }, "virus"],
    [#{ virus: 2, firewall: 1 }, "data"],
    [#{ data: 1, encrypted: 1 }, "data"],
    [#{ data: 1 }, "empty"],
    [#{ data: 4 }, "empty"],
]));

check("firewall cells", || expect_cases("firewall", [
    [#{ firewall: 2 }, "firewall"],
    [#{ firewall: 2, virus: 1 }, "firewall"],
    [#{ firewall: 2, virus: 2 }, "empty"],
    [#{ firewall: 1, data: 2 }, "empty"],
]));

check("virus cells", || expect_cases("virus", [
    [#{}, "empty"],
    [#{ data: 1 }, "virus"],
    [#{ virus: 4 }, "virus"],
    [#{ virus: 5 }, "empty"],
    [#{ virus: 1, antivirus: 1 }, "empty"],
]));

check("antivirus cells", || expect_cases("antivirus", [
    [#{ antivirus: 1 }, "empty"],
    [#{ virus: 2 }, "antivirus"],
    [#{ virus: 2, data: 1 }, "antivirus"],
    [#{ virus: 3 }, "empty"],
    [#{ antivirus: 4 }, "empty"],
]));

check("encrypted cells", || expect_cases("encrypted", [
    [#{}, "encrypted"],
    [#{ virus: 8 }, "encrypted"],
]));
