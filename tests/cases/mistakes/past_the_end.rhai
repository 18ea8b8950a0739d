fn on_start(game) {
    let row = [1, 2, 3];
    for i in 0..=row.len() { print(row[i]); }
}
