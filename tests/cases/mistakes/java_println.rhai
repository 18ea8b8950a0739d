fn on_start(game) {
    System.out.println("hello");
}
