//! A rule that is ready to run, be it a script or a rule string, and the rule that a file asks for.

use std::rc::Rc;
use std::sync::Arc;

use crate::automaton::{BoardError, Rule, Space};
use crate::base::{Diagnostic, Source};
use crate::pattern::{Pattern, PatternError, RuleString};
use crate::script::{Printed, ScriptRule};
use crate::tr;

/// A rule with the names that people know it and its states by.
#[derive(Clone)]
pub struct NamedRule {
    origin: Origin,
    pub(super) states: Arc<[String]>,
}

#[derive(Clone)]
enum Origin {
    Script(Rc<Source>, Rc<ScriptRule>),
    Text(RuleString),
}

/// The rule that a pattern file asks for.
pub enum WantedRule<'a> {
    /// Conway's, if the file names none.
    Text(RuleString),
    /// A script's file name, with its text if the file carries that.
    Script { file: &'a str, carried: Option<&'a str> },
}

impl<'a> WantedRule<'a> {
    pub fn of(pattern: &'a Pattern) -> Result<Self, PatternError> {
        Ok(match pattern.rule_script() {
            Some(file) => Self::Script { file, carried: pattern.notes.script.as_deref() },
            None => Self::Text(pattern.rule_string()?.unwrap_or_else(RuleString::conway)),
        })
    }
}

impl NamedRule {
    pub fn of_script(source: &Source) -> Result<Self, Diagnostic> {
        let rule = Rc::new(ScriptRule::load(source)?);
        Ok(Self { states: rule.states(), origin: Origin::Script(Rc::new(source.clone()), rule) })
    }

    pub fn of_text(rule: RuleString) -> Self {
        Self { states: rule.state_names().into(), origin: Origin::Text(rule) }
    }

    pub fn rule(&self) -> Rc<dyn Rule> {
        match &self.origin {
            Origin::Script(_, rule) => rule.clone(),
            Origin::Text(rule) => Rc::new(*rule),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Script(source, _) => Some(source),
            Origin::Text(_) => None,
        }
    }

    pub(super) fn script(&self) -> Option<&ScriptRule> {
        match &self.origin {
            Origin::Script(_, rule) => Some(rule),
            Origin::Text(_) => None,
        }
    }

    /// The rule string, if it was given as one that ends in a torus or a box.
    pub fn bounded(&self) -> Option<RuleString> {
        match self.origin {
            Origin::Text(rule) if rule.space != Space::Plane => Some(rule),
            _ => None,
        }
    }

    /// As a pattern file names it: a script's file name, or a rule string without bounds.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Script(source, _) => {
                let file = std::path::Path::new(&source.name).file_name();
                file.map_or_else(|| source.name.clone(), |file| file.to_string_lossy().into_owned())
            }
            Origin::Text(rule) => rule.within(Space::Plane).to_string(),
        }
    }

    /// What a script has printed since the last call.
    pub fn take_printed(&self) -> Vec<Printed> {
        self.script().map_or_else(Vec::new, ScriptRule::take_printed)
    }

    /// A board's error with its place, if the rule's script has raised it.
    pub fn diagnose(&self, error: &BoardError) -> Option<Diagnostic> {
        match error {
            BoardError::Rule(error) => Some(self.script()?.problem(error)),
            _ => None,
        }
    }

    /// Whether both are the same script, perhaps before and after an edit, or the same string.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        self.name() == other.name()
    }

    /// Lets a pattern that names this script carry it, unless every lifelab has the same.
    pub(super) fn add_script_to(&self, pattern: &mut Pattern) {
        let is_own =
            |source: &&Source| crate::mode::original(&source.name).as_ref() != Some(&source.text);
        if pattern.rule_script().is_some() {
            pattern.notes.script = self.source().filter(is_own).map(|source| source.text.clone());
        }
    }

    pub(super) fn answers_as(&self, wanted: RuleString) -> bool {
        self.states.len() == wanted.state_count()
            && RuleString::matching(&*self.rule()) == Some(wanted.within(Space::Plane))
    }
}

/// What to tell the author of a script that a board has had to ask very often.
pub fn advice_on_speed() -> String {
    tr!(
        "The script has to run for each new neighbourhood. Count fewer states, or read fewer directions."
    )
}
