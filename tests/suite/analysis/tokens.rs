//! The forgiving tokeniser.

use lifelab::analysis::tokens::{Kind, partners, tokenise};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn pieces(script: &str) -> Vec<(Kind, &str)> {
    tokenise(script).into_iter().map(|token| (token.kind, token.text)).collect()
}

#[test]
fn tells_the_kinds_apart() {
    use Kind::*;
    assert_eq!(
        pieces("let höhe = #{ a: 0..1.5 }; // \"no text\"\r\n“ /* a /* b */ c */ \"\\\"\""),
        [
            (Keyword, "let"),
            (Name, "höhe"),
            (Symbol, "="),
            (Open, "#{"),
            (Name, "a"),
            (Symbol, ":"),
            (Number, "0"),
            (Symbol, ".."),
            (Number, "1.5"),
            (Close, "}"),
            (Symbol, ";"),
            (Comment, "// \"no text\""),
            (Stray, "“"),
            (Comment, "/* a /* b */ c */"),
            (Text, "\"\\\"\""),
        ]
    );
}

#[test]
fn finds_code_inside_back_ticks() {
    let texts: Vec<_> = pieces("`a ${#{}}${b} {` x").into_iter().map(|piece| piece.1).collect();
    assert_eq!(texts, ["`a ", "${", "#{", "}", "}", "${", "b", "}", " {`", "x"]);
}

#[test]
fn an_open_text_ends_with_its_line() {
    assert_eq!(pieces("\"open\nx"), [(Kind::Text, "\"open"), (Kind::Name, "x")]);
}

#[test]
fn a_missing_bracket_does_not_part_the_others() {
    assert_eq!(partners(&tokenise("{ ( [ ] }")), [Some(4), None, Some(3), Some(2), Some(0)]);
    assert_eq!(partners(&tokenise("( { ) } )")), [Some(4), Some(3), None, Some(1), Some(0)]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn loses_nothing_but_white_space(script in "[`${}#\"'\\\\/*()\\[\\]a1. \nä“]{0,40}") {
        let tokens = tokenise(&script);
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let joined: String = tokens.iter().map(|token| &script[token.range()]).collect();
        prop_assert_eq!(squeezed(&joined), squeezed(&script));
        prop_assert_eq!(partners(&tokens).len(), tokens.len());
    }
}
