fn on_start(game) {
    let scores = [1, 2, 3];
    scores.retain(|score| score > scores[0]);
    print(scores);
}
