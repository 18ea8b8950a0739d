fn next_cell(cell, around) {
    let numbers = ring(around).map(number);
    numbers.push(number(cell));
    numbers.sort();
    NAMES[numbers[4]]
}
