fn next_empty(around) {
    if around.virus >= 2 && around.firewall == 0 && around.antivirus == 0 {
        "virus"
    } else if around.data != 3 {
        "empty"
    } else {
        "data"
    }
}
