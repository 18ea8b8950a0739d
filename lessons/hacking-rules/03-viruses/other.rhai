fn next_virus(around) {
    let is_safe = around.antivirus == 0;
    if is_safe && around.total in 1..5 {
        "virus"
    } else {
        "empty"
    }
}
