//! Pattern files and rule strings.
