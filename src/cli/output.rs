//! Printing that survives a closed pipe, as in `lifelab check | head -1`.

use std::io::{self, BufWriter, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::CommandError;
use crate::tr;

/// Prints a result to standard output, and ends its last line. When nobody reads any more, the
/// text is dropped, so the command still ends with its own exit status.
pub(super) fn print(text: &str) -> Result<(), CommandError> {
    let line_end = if text.ends_with('\n') { "" } else { "\n" };
    stream(|out| write!(out, "{text}{line_end}"))
}

/// Like [`print`], for a result that is too long to be made as one text.
pub(super) fn stream(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    deliver(write).map(drop)
}

/// Like [`stream`], and gives whether anybody still reads, for output that has no end of its own.
pub(super) fn deliver(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<bool, CommandError> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(CommandError::Input(tr!("Could not write the output: {reason}", reason = error)))
        }
        result => Ok(result.is_ok()),
    }
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub(super) fn warn(text: &str) {
    writeln!(io::stderr(), "{}", text.trim_end_matches('\n')).ok();
}

/// A bar that counts up to `length`. It shows only at a terminal.
pub(super) fn progress_bar(length: usize, label: String) -> ProgressBar {
    let bar = ProgressBar::new(length as u64).with_message(label);
    if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}") {
        bar.set_style(style);
    }
    bar.tick();
    bar
}

/// A name as a word of a command to copy, in which no shell finds anything to run.
pub(super) fn quoted(name: &str) -> String {
    let is_special = |letter: char| "\"$`\\!%".contains(letter);
    if name.contains(is_special) {
        format!("'{}'", name.replace('\'', "'\\''"))
    } else {
        format!("\"{name}\"")
    }
}
