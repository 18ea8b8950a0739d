fn next_data(around) {
    if around.firewall < 1 && around.virus > 1 {
        "virus"
    } else if around.total in 2..=3 {
        "data"
    } else {
        "empty"
    }
}
