fn next_firewall(around) {
    if around.firewall > 1 && around.total < 4 {
        "firewall"
    } else {
        "empty"
    }
}
