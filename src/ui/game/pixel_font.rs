//! Capitals and figures of 3 by 5 pixels, for the device's display.

pub const HEIGHT: i64 = 5;
/// A letter and the gap after it.
const ADVANCE: i64 = 4;

/// The lit pixels of a line of text, cut off at `width`.
pub fn pixels(text: &str, width: i64) -> impl Iterator<Item = (i64, i64)> {
    let letters = text.chars().flat_map(char::to_uppercase);
    (0..width / ADVANCE).zip(letters).flat_map(|(place, letter)| {
        let rows = rows(letter);
        let lit = (0..3 * HEIGHT).filter(move |bit| rows >> (3 * HEIGHT - 1 - bit) & 1 == 1);
        lit.map(move |bit| (place * ADVANCE + bit % 3, bit / 3))
    })
}

/// Each octal digit is a row, from the top.
#[rustfmt::skip]
fn rows(letter: char) -> u16 {
    match letter {
        '0' => 0o75557, '1' => 0o26227, '2' => 0o71747, '3' => 0o71317, '4' => 0o55711,
        '5' => 0o74717, '6' => 0o74757, '7' => 0o71122, '8' => 0o75757, '9' => 0o75717,
        'A' => 0o25755, 'B' => 0o65656, 'C' => 0o34443, 'D' => 0o65556, 'E' => 0o74647,
        'F' => 0o74644, 'G' => 0o34553, 'H' => 0o55755, 'I' => 0o72227, 'J' => 0o11152,
        'K' => 0o55655, 'L' => 0o44447, 'M' => 0o57755, 'N' => 0o65555, 'O' => 0o25552,
        'P' => 0o65644, 'Q' => 0o25563, 'R' => 0o65655, 'S' => 0o34216, 'T' => 0o72222,
        'U' => 0o55557, 'V' => 0o55552, 'W' => 0o55775, 'X' => 0o55255, 'Y' => 0o55222,
        'Z' => 0o71247, 'Ä' => 0o52575, 'Ö' => 0o50757, 'Ü' => 0o50557, ' ' => 0,
        '.' => 0o00002, ',' => 0o00024, ':' => 0o02020, '!' => 0o22202, '-' => 0o00700,
        '+' => 0o02720, '=' => 0o07070, '/' => 0o11244, '%' => 0o51245, '#' => 0o57575,
        '(' => 0o12221, ')' => 0o42224, '|' => 0o22222, '·' => 0o00200, '\'' => 0o22000,
        _ => 0o61202,
    }
}
