//! The translation of one text, with its plural forms.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a translation is a text, or plural forms: \"other\", and any of \"zero\", \"one\", \"two\", \"few\", \"many\" and \"by\""
)]
pub enum Translation {
    Text(String),
    Plural(Box<Forms>),
}

/// A text for each of Unicode's plural categories that the language tells apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forms {
    /// The name of the gap that holds the count.
    by: Option<String>,
    zero: Option<String>,
    one: Option<String>,
    two: Option<String>,
    few: Option<String>,
    many: Option<String>,
    other: String,
}

impl Translation {
    /// An entry that is not filled in yet counts as missing.
    pub fn is_empty(&self) -> bool {
        self.general_form().is_empty()
    }

    /// The form that serves where no other does.
    pub fn general_form(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Plural(forms) => &forms.other,
        }
    }

    /// The form for the values in a text's gaps. The count is in the gap that the entry names,
    /// else in the gap `by`, else it is the first whole number.
    pub(super) fn form(&self, code: &str, by: Option<&str>, values: &[(&str, String)]) -> &str {
        let Self::Plural(forms) = self else { return self.general_form() };
        let by = forms.by.as_deref().or(by);
        let mut candidates = values.iter().filter(|(name, _)| by.is_none_or(|by| by == *name));
        let count = candidates.find_map(|(_, value)| value.parse().ok());
        let form = match count.and_then(|count| category(code, count)) {
            Some(PluralCategory::ZERO) => &forms.zero,
            Some(PluralCategory::ONE) => &forms.one,
            Some(PluralCategory::TWO) => &forms.two,
            Some(PluralCategory::FEW) => &forms.few,
            Some(PluralCategory::MANY) => &forms.many,
            Some(PluralCategory::OTHER) | None => &None,
        };
        form.as_ref().filter(|form| !form.is_empty()).unwrap_or(&forms.other)
    }
}

/// A language that Unicode has no rules for counts like English.
fn category(code: &str, count: u64) -> Option<PluralCategory> {
    let rules = |code: &str| {
        let language = code.split(['-', '_']).next()?.parse::<LanguageIdentifier>().ok()?;
        PluralRules::create(language, PluralRuleType::CARDINAL).ok()
    };
    rules(code).or_else(|| rules(super::ENGLISH))?.select(count).ok()
}
