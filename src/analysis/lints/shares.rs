//! A share that is written as a percentage, such as `game.chance(30)`.

use crate::analysis::code::Code;
use crate::analysis::symbols::Symbols;
use crate::base::Diagnostic;
use crate::tr;

/// Asked about the name of a call.
pub fn out_of_range(code: &Code, at: usize, known: &Symbols) -> Option<Diagnostic> {
    if code.before(at) != "." || code.text(at + 1) != "(" {
        return None;
    }
    let name = code.text(at);
    let entry =
        known.entries.iter().find(|it| it.signature.contains("share)") && it.name() == name)?;
    let arguments = code.items(at + 1);
    if entry.parameters()?.len() != arguments.len()
        || known.callable(code.source).any(|it| it.name == name)
    {
        return None;
    }
    let (first, last) = *arguments.last()?;
    let written = number(code.quote(first, last));
    let share = written.or_else(|| constant(code.quote(first, last), code, known))?;
    if (0.0..=1.0).contains(&share) {
        return None;
    }
    let message = tr!("A share goes from 0 (never) to 1 (always), but this one is {share}.", share);
    let warning = code.error_over(first, last, message);
    Some(match written {
        Some(percent @ 1.0..=100.0) if percent.fract() == 0.0 => {
            warning.write(format!("{:?}", percent / 100.0)).certain_if(false)
        }
        _ => warning.with_hint(tr!("For 30 in a hundred, write `0.3`.")),
    })
}

fn number(text: &str) -> Option<f64> {
    // Rust would also read a variable called `inf` or `nan`.
    text.replace(['_', ' '], "").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The value of the only constant of this name, if that is a written number.
fn constant(name: &str, code: &Code, known: &Symbols) -> Option<f64> {
    let mut owners = known.constants.iter().filter(|(other, _)| *other == name);
    let (Some((_, owner)), None) = (owners.next(), owners.next()) else { return None };
    if code.indices().any(|at| code.reads(at, &["let", name])) {
        return None;
    }
    let file = known.code_of(owner)?;
    let at = file.top_level().find(|at| file.reads(*at, &["const", name, "="]))?;
    let end = (at + 4..at + 6).find(|end| file.text(*end) == ";")?;
    number(file.quote(at + 3, end - 1))
}
