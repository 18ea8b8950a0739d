//! Finds the rule for a run.

use std::path::Path;
use std::rc::Rc;

use super::Arguments;
use crate::automaton::{BoardError, Rule, Space};
use crate::base::Source;
use crate::cli::{Failure, Options, files, output};
use crate::pattern::{Pattern, RuleString};
use crate::script::ScriptRule;
use crate::tr;
use crate::workspace::{self, shipped};

/// Far more than any script that a person writes.
const MAX_SCRIPT_LENGTH: usize = 1 << 20;

pub(super) enum ChosenRule {
    Written(RuleString),
    Script { rule: Rc<ScriptRule>, file_name: String, text: String },
}

impl ChosenRule {
    /// The rule on the command line, else the file's, else Conway's.
    pub fn of(
        arguments: &Arguments,
        pattern: &Pattern,
        options: &Options,
    ) -> Result<Self, Failure> {
        match (&arguments.rule, pattern.rule_script()) {
            (Some(path), _) if path.to_lowercase().ends_with(".rhai") => Self::script(
                Path::new(path),
                Path::new(path).parent() == Some(Path::new("")),
                options,
            ),
            (Some(text), _) => match text.parse() {
                Ok(rule) => Ok(Self::Written(rule)),
                Err(error) => Err(Failure::Input(format!("--rule: {error}"))),
            },
            (None, Some(name)) => {
                // A pattern file may name a script beside it, and no other place.
                let name = Path::new(name).file_name().unwrap_or_default();
                let beside = arguments.pattern.with_file_name(name);
                match &pattern.notes.script {
                    Some(text) => Self::carried(&beside, text, options),
                    None => Self::script(&beside, true, options),
                }
            }
            (None, None) => {
                let rule = pattern.rule_string().map_err(|error| arguments.refusal(&error))?;
                Ok(Self::Written(rule.unwrap_or_else(RuleString::conway)))
            }
        }
    }

    fn script(path: &Path, is_bare: bool, options: &Options) -> Result<Self, Failure> {
        Self::load(path, find_script(path, is_bare, options)?)
    }

    /// The script that the file was saved under, whatever has its name today.
    fn carried(beside: &Path, text: &str, options: &Options) -> Result<Self, Failure> {
        let name = file_name(beside);
        if let Ok(other) = find_script(beside, true, options)
            && other.text != text
        {
            output::warn(&tr!(
                "The run goes on under the version of {script} that the file carries. For the other script of that name, add --rule.",
                script = name
            ));
        }
        Self::load(beside, Source::new(name, text))
    }

    fn load(path: &Path, source: Source) -> Result<Self, Failure> {
        let rule = Rc::new(ScriptRule::load(&source)?);
        Ok(Self::Script { rule, file_name: file_name(path), text: source.text.to_string() })
    }

    pub fn script_text(&self) -> Option<&str> {
        match self {
            Self::Written(_) => None,
            Self::Script { text, .. } => Some(text),
        }
    }

    pub fn rule(&self) -> Rc<dyn Rule> {
        match self {
            Self::Written(rule) => Rc::new(*rule),
            Self::Script { rule, .. } => rule.clone(),
        }
    }

    /// The torus or box that a rule string ends in.
    pub fn bounds(&self) -> Option<Space> {
        match self {
            Self::Written(rule) if rule.space != Space::Plane => Some(rule.space),
            _ => None,
        }
    }

    /// A rule string keeps its bounds only if they are those of `space`.
    pub fn name(&self, space: Space) -> String {
        match self {
            Self::Written(rule) if rule.space == space => rule.to_string(),
            Self::Written(rule) => rule.within(Space::Plane).to_string(),
            Self::Script { file_name, .. } => file_name.clone(),
        }
    }

    /// What a script prints goes to standard error, away from the results.
    pub fn show_printed(&self) {
        if let Self::Script { rule, .. } = self {
            rule.take_printed().iter().for_each(|printed| output::warn(&printed.text));
        }
    }

    /// Only a script can be made quicker.
    pub fn note_if_slow(&self) -> Option<String> {
        matches!(self, Self::Script { .. })
            .then(|| format!("{}: {}", tr!("Slow rule"), ScriptRule::advice_on_speed()))
    }

    pub fn failure(&self, error: &BoardError) -> Failure {
        match (self, error) {
            (Self::Script { rule, .. }, BoardError::Rule(error)) => {
                Failure::from(rule.problem(error))
            }
            _ => Failure::Input(error.to_string()),
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A bare name that is no file may also mean one of the Life mode's rules.
fn find_script(path: &Path, is_bare: bool, options: &Options) -> Result<Source, Failure> {
    let known =
        if is_bare && !path.exists() { life_rule(&file_name(path), options)? } else { None };
    known.map_or_else(|| read_script(path), Ok)
}

/// The student's version of a rule of the Life mode, else the shipped one.
fn life_rule(file_name: &str, options: &Options) -> Result<Option<Source>, Failure> {
    let own = format!("modes/life/rules/{file_name}");
    let workspace = options.workspace();
    if workspace.exists(&own) {
        return Ok(workspace.read(&own)?.map(|text| Source::new(workspace.shown(&own), text)));
    }
    Ok(shipped::read(&format!("scripts/life/rules/{file_name}"))
        .map(|text| Source::new(file_name, text)))
}

fn read_script(path: &Path) -> Result<Source, Failure> {
    let bytes = files::read(path, MAX_SCRIPT_LENGTH + 1)?;
    if bytes.len() > MAX_SCRIPT_LENGTH {
        let message =
            tr!("{file} is too long for a script. The limit is 1 MB.", file = path.display());
        return Err(Failure::Input(message));
    }
    Ok(Source::new(path.display().to_string(), workspace::decode(&bytes)))
}
