//! A birth and survival rule as a formula on words.
//!
//! Why it works: adders made of `&` and `^` count the nine cells of 64 neighbourhoods at once,
//! giving one word for each binary digit of the count. Any function of bits can be written as a
//! polynomial in which `&` multiplies and `^` adds. The rule is such a polynomial in the cell and
//! the digits, so every rule runs the same instructions, with other coefficients.

/// Coefficient `i` belongs to the product of the variables whose bits are set in `i`: the cell,
/// then the count's digits from the lowest. Each is all zeros or all ones.
#[derive(PartialEq)]
pub struct Formula {
    coefficients: [u64; 20],
}

impl Formula {
    pub const CONWAY: Self = Self::new(1 << 3, 1 << 2 | 1 << 3);

    /// The formula for answers that are indexed by `cell << 8 | neighbours`, if only counts matter.
    pub fn of(answers: &[bool; 512]) -> Option<Self> {
        let counts_that_live = |answers: &[bool]| {
            let counts = (0..=8).map(|n| u16::from(answers[(1 << n) - 1]) << n).sum::<u16>();
            let agrees = |bits: usize| answers[bits] == (counts >> bits.count_ones() & 1 == 1);
            (0..256).all(agrees).then_some(counts)
        };
        Some(Self::new(counts_that_live(&answers[..256])?, counts_that_live(&answers[256..])?))
    }

    /// Bit `n` of `birth` or `survival` is set if a cell lives with `n` neighbours.
    const fn new(birth: u16, survival: u16) -> Self {
        let mut coefficients = [0; 20];
        let mut i = 0;
        while i < coefficients.len() {
            // The count includes the cell itself.
            let counts = if i % 2 == 0 { birth } else { survival << 1 };
            let mut coefficient = if counts >> (i / 2) & 1 == 1 { u64::MAX } else { 0 };
            // Take away what the smaller products already add for these variables.
            let mut part = 0;
            while part < i {
                coefficient ^= if part & i == part { coefficients[part] } else { 0 };
                part += 1;
            }
            coefficients[i] = coefficient;
            i += 1;
        }
        Self { coefficients }
    }

    /// The next states of a row, from the digits of the counts in it and the rows beside it.
    #[inline(always)]
    pub fn apply(&self, cell: u64, ones: [u64; 3], twos: [u64; 3]) -> u64 {
        let [one, carry] = add(ones[0], ones[1], ones[2]);
        let [pair, pairs] = add(twos[0], twos[1], twos[2]);
        let (two, both) = (pair ^ carry, pair & carry);
        let (four, eight) = (pairs ^ both, pairs & both);

        let k = &self.coefficients;
        let term = |i: usize| k[i] ^ cell & k[i + 1] ^ one & (k[i + 2] ^ cell & k[i + 3]);
        // No count above 9 occurs, so `eight` never meets `two` or `four`.
        term(0) ^ two & term(4) ^ four & (term(8) ^ two & term(12)) ^ eight & term(16)
    }
}

/// The two binary digits of the sum of three bits, lowest first.
#[inline(always)]
pub fn add(a: u64, b: u64, c: u64) -> [u64; 2] {
    let odd = a ^ b;
    [odd ^ c, a & b | odd & c]
}
