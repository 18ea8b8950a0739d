//! Patterns on their way in and out: opening, and the clipboard.

use super::editing::Tool;
use super::rules::NamedRule;
use super::{Sandbox, Tab};
use crate::automaton::{BoardError, Run, Space, Universe};
use crate::base::language;
use crate::pattern::{self, Format, Pattern, library};
use crate::ui::background::Job;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Shell};
use crate::{game, tr};

/// The student's patterns in the workspace.
pub const FOLDER: &str = "patterns";

/// A file that is being read. It gives the pattern and the file's name.
pub type Opening = Job<Result<(Pattern, String), String>>;

/// What is said about the open pattern.
#[derive(Clone)]
pub struct Caption {
    pub name: String,
    pub text: String,
}

impl Caption {
    pub fn of(pattern: &Pattern, file_name: &str) -> Self {
        const MAX_COMMENTS: usize = 12;
        let shown = |text: &str| language::translate(&text.chars().take(200).collect::<String>());
        let comments = pattern.authors.iter().chain(&pattern.comments);
        let comments: Vec<_> = comments.take(MAX_COMMENTS).map(|comment| shown(comment)).collect();
        Self { name: shown(pattern.name.as_deref().unwrap_or(file_name)), text: comments.join(" ") }
    }
}

/// A file without a name is a link's or a pasted text, which may name a pattern of the library.
pub fn read(file: &PickedFile) -> Result<Pattern, String> {
    let name = str::from_utf8(&file.bytes).ok().filter(|_| file.name.is_empty());
    match name.and_then(|name| library::find(name.trim())) {
        Some(pattern) => Ok(pattern.clone()),
        None => pattern::read(&file.bytes).map_err(|error| about(&file.name, &error.to_string())),
    }
}

pub fn about(file_name: &str, cause: &str) -> String {
    match file_name {
        "" => tr!("This text cannot be opened. {cause}", cause = cause),
        _ => tr!("{file} cannot be opened. {cause}", file = file_name, cause = cause),
    }
}

impl Sandbox {
    /// Reads in the background, because even a small file can hold millions of cells.
    pub(super) fn open_picked(&mut self, file: PickedFile, shell: &Shell) {
        self.opening = Some(Job::start(move || Ok((read(&file)?, file.name))));
        shell.context().request_repaint();
    }

    pub(super) fn finish_opening(&mut self, shell: &mut Shell) {
        let Some(job) = &mut self.opening else { return };
        shell.context().request_repaint();
        match job
            .poll()
            .map(|it| it.unwrap_or_else(|it| Err(crate::base::Diagnostic::from(it).message)))
        {
            None => return,
            Some(Ok((pattern, name))) => {
                let (was_work, edits) = (self.holds_work(), self.board.edits());
                self.open_and_run(&pattern, &name, shell);
                if was_work && edits != self.board.edits() {
                    let text =
                        tr!("Your board is kept among the patterns, under \"Earlier boards\".");
                    shell.toast(Tone::Info, text);
                }
            }
            Some(Err(message)) => shell.toast(Tone::Bad, message),
        }
        self.opening = None;
    }

    pub(super) fn open_and_run(&mut self, pattern: &Pattern, file_name: &str, shell: &mut Shell) {
        if let Err(cause) = self.open(pattern, file_name, shell) {
            return shell.toast(Tone::Bad, about(file_name, &cause));
        }
        pattern.warnings.iter().for_each(|warning| shell.toast(Tone::Warning, warning));
        self.pace.toggle();
        shell.context().request_repaint();
    }

    /// Replaces the board, its rule and its space. An error changes nothing.
    pub(super) fn open(
        &mut self,
        pattern: &Pattern,
        file_name: &str,
        shell: &mut Shell,
    ) -> Result<(), String> {
        let rule = match (pattern.rule_script(), &pattern.notes.script) {
            (Some(name), Some(text)) => self.carried_rule(name, text, shell)?,
            _ => self.rulebook.rule_for(pattern, self.board.rule())?,
        };
        self.open_under(rule, pattern, file_name)
    }

    pub(super) fn open_under(
        &mut self,
        rule: NamedRule,
        pattern: &Pattern,
        file_name: &str,
    ) -> Result<(), String> {
        let space = pattern.space().map_err(|error| error.to_string())?;
        let mut universe = Universe::new(rule.rule(), space).map_err(|error| error.to_string())?;
        pattern
            .put_into(&mut universe, pattern.corner_on(space))
            .map_err(|error| error.to_string())?;
        self.show(universe, rule, Some(Caption::of(pattern, file_name)));
        Ok(())
    }

    /// Opens the board that a check ran on, under a script with the same states.
    pub(super) fn open_board(&mut self, board: &game::Board) -> Result<(), BoardError> {
        let (grid, current) = (&board.grid, self.board.rule());
        let rule = self
            .rulebook
            .find(current, |rule| rule.states == board.states)
            .unwrap_or_else(|| current.clone());
        let space = Space::bounded(grid.width() as u64, grid.height() as u64, grid.edge());
        let mut universe = Universe::new(rule.rule(), space)?;
        universe.set_runs(grid.occupied().map(|(x, y, state)| Run { x, y, length: 1, state }))?;
        self.show(universe, rule, None);
        Ok(())
    }

    fn show(&mut self, universe: Universe, rule: NamedRule, caption: Option<Caption>) {
        self.opening = None;
        self.set_board_aside();
        self.board.replace(universe, rule, caption);
        self.tab = Tab::Board;
        self.catch_up_with_script();
        self.mark_unedited();
        self.pace.stop();
        self.observer.forget_populations();
        self.editing.let_go();
        self.fit();
    }

    /// Copies the selection, or else the whole board.
    pub(super) fn copy(&mut self, shell: &mut Shell) -> Result<(), String> {
        let pattern = self.board.pattern(self.editing.selection);
        let text = pattern
            .and_then(|pattern| pattern::write(&pattern, Format::Rle))
            .map_err(|error| error.to_string())?;
        shell.context().copy_text(text.clone());
        shell.toast(Tone::Info, tr!("Copied as RLE."));
        self.copied = text;
        Ok(())
    }

    /// A browser hands over its clipboard only for the keys, so there the button pastes what was
    /// last copied here.
    pub(super) fn ask_for_paste(&mut self, shell: &mut Shell) {
        if !cfg!(target_arch = "wasm32") {
            shell.context().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        } else if self.copied.is_empty() {
            self.dialog = Some(super::dialogs::Dialog::Paste(String::new()));
        } else {
            self.paste(&self.copied.clone(), shell);
        }
    }

    /// A text from elsewhere opens as a file does. What was copied here, and anything while
    /// selecting, is added to the board.
    pub(super) fn paste(&mut self, text: &str, shell: &mut Shell) {
        let file = PickedFile::new("", text);
        if self.editing.tool != Tool::Select && !text.lines().eq(self.copied.lines()) {
            return self.open_picked(file, shell);
        }
        match read(&file) {
            Ok(pattern) => self.editing.hold(&pattern.cells),
            Err(message) => shell.toast(Tone::Bad, message),
        }
        shell.context().request_repaint();
    }
}
