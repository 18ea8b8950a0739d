fn double(x) {
    retrun x * 2;
}
