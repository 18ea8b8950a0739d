//! What to say when the watchdog has stopped a script.

use super::{MAX_CALLS, MAX_TEXT_LENGTH, MAX_VALUE_DEPTH, Reason};
use crate::base::Diagnostic;
use crate::tr;

pub fn diagnostic(reason: Reason, is_loop: bool) -> Diagnostic {
    let (message, hint) = match reason {
        Reason::Operations | Reason::Copying if is_loop => (
            tr!("The watchdog stopped this script: this loop ran too long."),
            tr!("Can the loop end? If it can, it does too much: look for work that it \
                 repeats, or for a long list or text that it copies each time."),
        ),
        Reason::Operations => (
            tr!("The watchdog stopped this script: it ran too long."),
            tr!("Look for a loop that never ends, or for a very large number."),
        ),
        Reason::Copying => (
            tr!("The watchdog stopped this script: it spent too long on large lists or texts."),
            tr!("A list is copied each time it is put into a variable or given to a function."),
        ),
        Reason::Time => (
            tr!("The watchdog stopped this script: it took too many seconds."),
            tr!("Look for a loop that works on a very large list or object each time."),
        ),
        Reason::Memory => (
            tr!("The watchdog stopped this script: it needs too much memory."),
            tr!("Look for a list or an object that keeps growing."),
        ),
        Reason::LongText => (
            tr!("The watchdog stopped this script: a text grew too long."),
            tr!("A text can have {most} letters.", most = MAX_TEXT_LENGTH),
        ),
        Reason::Nesting => (
            tr!("The watchdog stopped this script: its values lie too deep inside each other."),
            tr!(
                "Lists, objects and closures can be nested {most} deep. Is one put into itself again and again?",
                most = MAX_VALUE_DEPTH
            ),
        ),
        Reason::Panic => (
            tr!("The watchdog stopped this script: Rhai could not run it."),
            tr!("Undo your last change, and try to write it in another way."),
        ),
        Reason::Calls => (
            tr!("The watchdog stopped this script: its functions call each other too deeply."),
            tr!(
                "A function that calls itself needs a case in which it does not. At most \
                 {most} calls can be in progress.",
                most = MAX_CALLS
            ),
        ),
    };
    Diagnostic::new(message).with_hint(hint)
}
