//! Lessons: steps, checks, progress and marking.
