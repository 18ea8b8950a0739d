fn on_start(game) {
    let scores = [2, 1];
    scores.sort(|score| score);
    print(scores);
}
