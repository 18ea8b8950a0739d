fn next_antivirus(around) {
    let has_company = around.total in [2, 3];
    if has_company && around.virus < 3 {
        "antivirus"
    } else {
        "empty"
    }
}
