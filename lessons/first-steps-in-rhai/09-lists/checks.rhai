check("Three towers grow by 1", || expect_taller([2, 4, 1], [3, 5, 2]));

check("Lists of any length", || {
    expect_taller([6], [7]);
    expect_taller([3, 3, 0, 5, 7], [4, 4, 1, 6, 8]);
    expect_taller([], []);
});

private fn expect_taller(heights, wanted) {
    expect_equal(taller(heights), wanted, `taller(${heights})`);
}
