fn on_start(game) {
    let tower = #{ range: 3 };
    print(tower.rnage);
}
