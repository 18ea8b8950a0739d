fn on_start(game) {
    console.log("hello");
}
