//! The optional model helper.
