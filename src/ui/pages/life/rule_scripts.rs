//! Keeps the board's rule in step with what the student picks, types and edits.

use super::Sandbox;
use super::board::Board;
use super::rules::NamedRule;
use crate::automaton::{BoardError, Space};
use crate::base::{Diagnostic, Source};
use crate::pattern::RuleString;
use crate::tr;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Shell};
use crate::workspace::{StorageError, Workspace};

const MAX_PRINTED: usize = 200;

/// What is wrong with the script that the board should follow.
pub struct Trouble {
    pub problem: Diagnostic,
    /// The script did not load, and the board still has the rule from before.
    pub keeps_old_rule: bool,
}

impl Sandbox {
    /// The script that the board follows, or would if it loaded.
    pub(super) fn wanted_script(&self) -> Option<String> {
        let broken = self.trouble.as_ref().map(|trouble| &trouble.problem.file);
        let broken = broken.filter(|path| self.rulebook.script(path).is_some());
        broken.or(self.board.rule().source().map(|source| &source.name)).cloned()
    }

    /// A script that does not load changes nothing.
    pub(super) fn use_script(&mut self, path: &str) {
        self.load_script(path, Board::set_rule);
    }

    fn load_script(
        &mut self,
        path: &str,
        apply: fn(&mut Board, &NamedRule) -> Result<(), BoardError>,
    ) {
        let Some(source) = self.rulebook.script(path) else { return };
        let loaded = NamedRule::of_script(source).and_then(|rule| {
            apply(&mut self.board, &rule).map_err(|error| problem_of(&rule, &error))
        });
        self.trouble = loaded.err().map(|problem| Trouble { problem, keeps_old_rule: true });
        self.printed.clear();
    }

    /// Follows the files after an edit. If the script is gone, the mode's first takes over.
    pub(super) fn reload(&mut self, shell: &Shell) {
        self.rulebook.read(&shell.workspace);
        self.looks = self.looks_now();
        let Some(path) = self.wanted_script() else { return };
        let script = self.rulebook.script(&path).or(self.rulebook.scripts.first());
        if let Some(script) = script
            .filter(|script| self.trouble.is_some() || self.board.rule().source() != Some(script))
        {
            self.use_script(&script.name.clone());
        }
    }

    /// Undo goes back to old cells, never to an old text of a script.
    pub(super) fn catch_up_with_script(&mut self) {
        self.trouble = None;
        let is_old = |source: &&Source| self.rulebook.script(&source.name) != Some(source);
        if let Some(old) = self.board.rule().source().filter(is_old) {
            self.load_script(&old.name.clone(), Board::catch_up);
        }
    }

    /// Bounds at the end of the string change the board's edges too.
    pub(super) fn use_rule_string(&mut self, rule: RuleString) -> Result<(), BoardError> {
        if rule.space != Space::Plane {
            self.board.set_space(rule.space)?;
            self.fit();
        }
        self.board.set_rule(&NamedRule::of_text(rule))?;
        self.trouble = None;
        Ok(())
    }

    /// Adds a script to the student's copy of the mode, and opens it.
    pub(super) fn add_script(&mut self, stem: &str, text: &str, shell: &mut Shell) {
        match self.write_script(stem, text, &shell.workspace) {
            Ok(path) => {
                self.use_script(&path);
                self.show_script(&path, 0);
            }
            Err(error) => shell.toast(Tone::Bad, error.to_string()),
        }
    }

    /// Gives the script's path, which is one that no other script had.
    fn write_script(
        &mut self,
        stem: &str,
        text: &str,
        workspace: &Workspace,
    ) -> Result<String, StorageError> {
        let wanted = format!("{}{stem}.rhai", self.rulebook.folder());
        // A shipped script has no file in the workspace, but its name is taken all the same.
        let is_shipped = crate::mode::original(&wanted).is_some();
        let own =
            if is_shipped { format!("{}my_{stem}.rhai", self.rulebook.folder()) } else { wanted };
        let path = super::dialogs::write_new(workspace, &own, text)?;
        self.rulebook.read(workspace);
        Ok(path)
    }

    /// The script that a pattern file carries. One that is new here is added to the mode.
    pub(super) fn carried_rule(
        &mut self,
        file_name: &str,
        text: &str,
        shell: &mut Shell,
    ) -> Result<NamedRule, String> {
        let text = &crate::workspace::tidy(text);
        let load = |name: &str| {
            NamedRule::of_script(&Source::new(name, text)).map_err(|problem| problem.to_string())
        };
        if let Some(known) = self.rulebook.scripts.iter().find(|script| script.text == *text) {
            return load(&known.name);
        }
        load(file_name)?;
        let stem = super::dialogs::stem_of(crate::mode::stem(file_name));
        let path =
            self.write_script(&stem, text, &shell.workspace).map_err(|error| error.to_string())?;
        shell.toast(Tone::Info, tr!("The pattern's rule is now your script {file}.", file = path));
        load(&path)
    }

    pub(super) fn add_dropped_script(&mut self, file: &PickedFile, shell: &mut Shell) {
        let text = crate::workspace::decode(&file.bytes);
        self.add_script(&super::dialogs::stem_of(crate::mode::stem(&file.name)), &text, shell);
    }

    /// A generation failed. The board shows the last one that did not.
    pub(super) fn report(&mut self, error: &BoardError, shell: &mut Shell) {
        match error {
            BoardError::Rule(_) => {
                self.trouble = Some(Trouble {
                    problem: problem_of(self.board.rule(), error),
                    keeps_old_rule: false,
                });
            }
            _ => shell.toast(
                Tone::Bad,
                tr!("The run has stopped, and the board is kept. {cause}", cause = error),
            ),
        }
    }

    pub(super) fn take_printed(&mut self) {
        self.printed
            .extend(self.board.rule().script().into_iter().flat_map(|rule| rule.take_printed()));
        self.printed.drain(..self.printed.len().saturating_sub(MAX_PRINTED));
    }
}

fn problem_of(rule: &NamedRule, error: &BoardError) -> Diagnostic {
    match (rule.script(), error) {
        (Some(script), BoardError::Rule(error)) => script.problem(error),
        _ => {
            Diagnostic::in_file(rule.source().map_or("", |source| &source.name), error.to_string())
        }
    }
}
