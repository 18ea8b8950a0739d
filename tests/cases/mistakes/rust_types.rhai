fn double(x: int) -> int {
    x * 2
}
