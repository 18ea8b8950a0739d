//! The student's files.
