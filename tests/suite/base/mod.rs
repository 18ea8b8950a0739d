//! Translations.

mod catalogs;
mod language;
