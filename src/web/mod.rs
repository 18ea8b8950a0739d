//! The entry point in the browser.
