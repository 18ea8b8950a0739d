//! Names that a user types. Work travels between computers, so a file's name must suit them all.

use super::path::is_special_on_windows;
use super::people::one_line;
use crate::tr;

/// In letters. With four bytes for each and an ending, it is still a name that a disk takes.
const MAX_LENGTH: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("{}", tr!("Type a name first."))]
    Empty,
    #[error("{}", tr!("A name can have at most {most} letters.", most = MAX_LENGTH))]
    TooLong,
    #[error("{}", tr!("A file's name cannot contain {sign}. Use letters, digits, spaces, - and _.", sign = .0))]
    Sign(char),
    #[error("{}", tr!("A file's name cannot start or end with a dot."))]
    OuterDot,
    #[error("{}", tr!("A script's name has no dot, except in its ending .rhai."))]
    DotInScript,
    #[error("{}", tr!("Windows keeps the name \"{name}\" for itself. Choose another.", name = .0))]
    Reserved(String),
    #[error("{}", tr!("The name \"{name}\" is taken. Choose another.", name = .0))]
    Taken(String),
    #[error("{}", tr!("This differs from \"{name}\" only in capital letters, which many computers \
        do not tell apart. Choose another name.", name = .0))]
    TakenInOtherCase(String),
}

/// A name that is only shown, such as a mode's title.
pub fn title(typed: &str) -> Result<String, NameError> {
    let title = one_line(typed);
    match title.chars().count() {
        0 => Err(NameError::Empty),
        1..=MAX_LENGTH => Ok(title),
        _ => Err(NameError::TooLong),
    }
}

/// The name of a file with this ending, such as `.rhai`, which may have been typed or not.
pub fn file_name(typed: &str, ending: &str) -> Result<String, NameError> {
    let typed = one_line(typed);
    let (stem, end) =
        typed.split_at(typed.floor_char_boundary(typed.len().saturating_sub(ending.len())));
    let stem = title(if end.eq_ignore_ascii_case(ending) { stem } else { &typed })?;
    if let Some(sign) = stem.chars().find(|letter| r#"/\:*?"<>|"#.contains(*letter)) {
        Err(NameError::Sign(sign))
    } else if stem.starts_with('.') || stem.ends_with('.') {
        Err(NameError::OuterDot)
    } else if stem.contains('.') && ending == ".rhai" {
        Err(NameError::DotInScript)
    } else if is_special_on_windows(&stem) {
        Err(NameError::Reserved(stem))
    } else {
        Ok(stem + ending)
    }
}

/// Refuses a name that one of the others has, however it is capitalised.
pub fn check_free<T: AsRef<str>>(
    name: &str,
    others: impl IntoIterator<Item = T>,
) -> Result<(), NameError> {
    match others.into_iter().find(|other| is_same(name, other.as_ref())) {
        None => Ok(()),
        Some(other) if other.as_ref() == name => Err(NameError::Taken(name.to_owned())),
        Some(other) => Err(NameError::TakenInOtherCase(other.as_ref().to_owned())),
    }
}

/// Whether Windows or macOS would take two names or paths for one.
pub fn is_same(one: &str, other: &str) -> bool {
    use unicode_normalization::UnicodeNormalization;
    one.to_lowercase().nfc().eq(other.to_lowercase().nfc())
}
