fn pick(list, default) {
}
