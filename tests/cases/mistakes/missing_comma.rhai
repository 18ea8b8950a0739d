fn on_start(game) {
    let enemy = #{
        x: 1
        y: 2,
    };
}
