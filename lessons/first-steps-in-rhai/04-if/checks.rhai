check("Row 3 is yellow", || expect_rows(3, 3, "yellow"));

check("Rows 0 to 2 are blue", || expect_rows(0, 2, "blue"));

check("Rows 4 to 7 are green", || expect_rows(4, 7, "green"));

private fn expect_rows(first, last, colour) {
    for y in first..=last { expect_equal(colour_of_row(y), colour, `colour_of_row(${y})`); }
}
