//! What a beginner's mistakes and runaway scripts lead to.

mod tokens;
