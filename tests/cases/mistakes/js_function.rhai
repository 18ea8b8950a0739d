function double(x) {
    x * 2
}
