fn on_start(game) {
    let list = [];
    list.append(3);
    print(list);
}
