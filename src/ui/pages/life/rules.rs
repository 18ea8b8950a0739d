//! The rules to choose from: a mode's scripts in `rules/`, and rule strings.

use std::rc::Rc;
use std::sync::Arc;

use crate::automaton::{Rule, Space};
use crate::base::{Diagnostic, Source, language};
use crate::mode::{self, Manifest, Mode};
use crate::pattern::{Pattern, RuleString};
use crate::script::ScriptRule;
use crate::tr;
use crate::workspace::Workspace;

/// A rule with the names that people know it and its states by.
#[derive(Clone)]
pub struct NamedRule {
    pub origin: Origin,
    pub states: Arc<[String]>,
}

#[derive(Clone)]
pub enum Origin {
    Script(Rc<Source>, Rc<ScriptRule>),
    Text(RuleString),
}

impl NamedRule {
    pub fn of_script(source: &Source) -> Result<Self, Diagnostic> {
        let rule = ScriptRule::load(source)?;
        Ok(Self {
            states: rule.states(),
            origin: Origin::Script(Rc::new(source.clone()), Rc::new(rule)),
        })
    }

    pub fn of_text(rule: RuleString) -> Self {
        Self { states: rule.state_names().into(), origin: Origin::Text(rule.within(Space::Plane)) }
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

    pub fn script(&self) -> Option<&Rc<ScriptRule>> {
        match &self.origin {
            Origin::Script(_, rule) => Some(rule),
            Origin::Text(_) => None,
        }
    }

    /// As a pattern file names it: a script's file name, or a rule string.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Script(source, _) => format!("{}.rhai", mode::stem(&source.name)),
            Origin::Text(rule) => rule.to_string(),
        }
    }

    pub fn title(&self) -> String {
        self.source().map_or_else(|| self.name(), |source| heading(source).0)
    }

    /// Whether both are the same script, perhaps before and after an edit, or the same string.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.name() == other.name()
    }

    /// Lets a pattern that names this script carry it, unless every lifelab has the same.
    pub fn add_script_to(&self, pattern: &mut Pattern) {
        let is_own = |source: &&Source| mode::original(&source.name).as_ref() != Some(&source.text);
        if pattern.rule_script().is_some() {
            pattern.notes.script = self.source().filter(is_own).map(|source| source.text.clone());
        }
    }

    fn answers_as(&self, wanted: RuleString) -> bool {
        self.states.len() == wanted.state_count()
            && RuleString::matching(&*self.rule()) == Some(wanted)
    }
}

/// A script's title and description, from a first line such as `// Seeds: no cell survives.`
pub fn heading(source: &Source) -> (String, String) {
    let comment = source.text.lines().next().and_then(|line| line.strip_prefix("//"));
    match comment
        .map(|comment| language::translate(comment.trim()))
        .as_deref()
        .and_then(|line| line.split_once(": "))
    {
        Some((title, description)) => (title.to_owned(), capitalised(description)),
        None => (mode::stem(&source.name).to_owned(), String::new()),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A sandbox mode's manifest and rule scripts, as they were last read.
pub struct Rulebook {
    mode_name: String,
    pub manifest: Manifest,
    /// The manifest's rule first.
    pub scripts: Vec<Source>,
}

impl Rulebook {
    pub fn new(workspace: &Workspace, mode_name: &str) -> Self {
        let manifest = Mode::shipped(mode_name).map(|mode| mode.manifest).unwrap_or_default();
        let mut rulebook = Self { mode_name: mode_name.to_owned(), manifest, scripts: Vec::new() };
        rulebook.read(workspace);
        rulebook
    }

    /// A manifest that does not parse leaves the last one in place; the editor shows why.
    pub fn read(&mut self, workspace: &Workspace) {
        if let Ok(mode) = Mode::load(workspace, &self.mode_name) {
            self.manifest = mode.manifest;
        }
        let folder = self.folder();
        let paths = mode::files(workspace, &self.mode_name).into_iter();
        let paths = paths.filter(|path| path.starts_with(&folder) && path.ends_with(".rhai"));
        self.scripts = paths
            .filter_map(|path| mode::read(workspace, &path).map(|text| Source::new(path, text)))
            .collect();
        let first = self.manifest.rule.as_deref().map(mode::stem);
        self.scripts.sort_by_key(|script| Some(mode::stem(&script.name)) != first);
    }

    pub fn mode_name(&self) -> &str {
        &self.mode_name
    }

    /// In the workspace, with its last slash.
    pub fn folder(&self) -> String {
        format!("modes/{}/rules/", self.mode_name)
    }

    pub fn script(&self, path: &str) -> Option<&Source> {
        self.scripts.iter().find(|script| script.name == path)
    }

    /// The rule that a file asks for, as a script if there is one with the same answers, so that
    /// the student can go on to change it.
    pub fn rule_for(&self, pattern: &Pattern, current: &NamedRule) -> Result<NamedRule, String> {
        if let Some(file) = pattern.rule_script() {
            return self.named(file);
        }
        let wanted = pattern.rule_string().map_err(|error| error.to_string())?;
        let wanted = wanted.unwrap_or_else(RuleString::conway).within(Space::Plane);
        Ok(self
            .find(current, |script| script.answers_as(wanted))
            .unwrap_or_else(|| NamedRule::of_text(wanted)))
    }

    /// The text that a pattern carries, as a version of the script that has its name here.
    pub fn earlier_version(&self, pattern: &Pattern) -> Option<NamedRule> {
        let script = self.script(&(self.folder() + pattern.rule_script()?))?;
        NamedRule::of_script(&Source::new(&script.name, pattern.notes.script.as_ref()?)).ok()
    }

    /// The first script that loads and suits, the current one before all others.
    pub fn find(
        &self,
        current: &NamedRule,
        suits: impl Fn(&NamedRule) -> bool,
    ) -> Option<NamedRule> {
        let others = self.scripts.iter().filter_map(|script| NamedRule::of_script(script).ok());
        current.script().map(|_| current.clone()).into_iter().chain(others).find(suits)
    }

    /// While the student's copy is broken, the original stands in.
    fn named(&self, file: &str) -> Result<NamedRule, String> {
        let Some(script) = self.script(&(self.folder() + file)) else {
            return Err(tr!(
                "It needs the rule script {file}, which is not in {folder}.",
                file = file,
                folder = self.folder()
            ));
        };
        NamedRule::of_script(script).or_else(|problem| {
            let original = mode::original(&script.name).map(|text| Source::new(&script.name, text));
            original
                .and_then(|source| NamedRule::of_script(&source).ok())
                .ok_or_else(|| problem.to_string())
        })
    }
}
