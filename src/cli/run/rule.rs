//! Finds the rule for a run: on the command line, beside the pattern, or among the Life mode's.

use std::path::Path;

use super::Arguments;
use crate::base::Source;
use crate::cli::{CommandError, Options, files, output};
use crate::pattern::Pattern;
use crate::sandbox::{NamedRule, Rulebook, WantedRule};
use crate::{tr, workspace};

/// Far more than any script that a person writes.
const MAX_SCRIPT_LENGTH: usize = 1 << 20;

/// The rule on the command line, else the one that the file asks for.
pub(super) fn choose(
    arguments: &Arguments,
    pattern: &Pattern,
    options: &Options,
) -> Result<NamedRule, CommandError> {
    let source = match &arguments.rule {
        Some(path) if path.to_lowercase().ends_with(".rhai") => {
            let path = Path::new(path);
            if path.parent() == Some(Path::new("")) { find(path, options)? } else { read(path)? }
        }
        Some(text) => {
            let rule =
                text.parse().map_err(|error| CommandError::Input(format!("--rule: {error}")))?;
            return Ok(NamedRule::of_text(rule));
        }
        None => match WantedRule::of(pattern).map_err(|error| arguments.refusal(&error))? {
            WantedRule::Text(rule) => return Ok(NamedRule::of_text(rule)),
            WantedRule::Script { file, carried } => {
                // A pattern file may name a script beside it, and no other place.
                let beside = arguments.pattern.with_file_name(file_name(Path::new(file)));
                match carried {
                    Some(text) => carried_script(&beside, text, options),
                    None => find(&beside, options)?,
                }
            }
        },
    };
    Ok(NamedRule::of_script(&source)?)
}

/// The script that the file was saved under, whatever has its name today.
fn carried_script(beside: &Path, text: &str, options: &Options) -> Source {
    let name = file_name(beside);
    if find(beside, options).is_ok_and(|other| other.text != text) {
        output::warn(&tr!(
            "The run goes on under the version of {script} that the file carries. For the other script of that name, add --rule.",
            script = name
        ));
    }
    Source::new(name, text)
}

/// The file at `path`, or else the Life mode's rule of that name.
fn find(path: &Path, options: &Options) -> Result<Source, CommandError> {
    if path.exists() {
        return read(path);
    }
    let (workspace, name) = (options.workspace(), file_name(path));
    let rulebook = Rulebook::read(&workspace, Rulebook::USUAL_MODE, None);
    let Some(script) = rulebook.script_named(&name) else { return read(path) };
    // Errors name the student's own file as they would type it.
    let is_own = workspace.exists(&script.name) && workspace.read(&script.name)?.is_some();
    Ok(Source::new(if is_own { workspace.shown(&script.name) } else { name }, &script.text))
}

fn read(path: &Path) -> Result<Source, CommandError> {
    let bytes = files::read(path, MAX_SCRIPT_LENGTH + 1)?;
    if bytes.len() > MAX_SCRIPT_LENGTH {
        let message =
            tr!("{file} is too long for a script. The limit is 1 MB.", file = path.display());
        return Err(CommandError::Input(message));
    }
    Ok(Source::new(path.display().to_string(), workspace::decode(&bytes)))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
