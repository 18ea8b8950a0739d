//! Keeps the board between visits. One that was drawn on is set aside when another replaces it.

use egui::Ui;

use super::Sandbox;
use super::files::{about, read};
use crate::mode::autosave::Autosave;
use crate::pattern::{self, Pattern, library};
use crate::tr;
use crate::ui::widgets::{self, Tone};
use crate::ui::{PickedFile, Shell};
use crate::workspace::Workspace;

/// A larger board could outgrow the largest file of a workspace.
const MAX_CELLS_KEPT: u64 = 10_000_000;
/// Writing a larger board would hold up drawing, so it is written only when it is left.
const MAX_CELLS_KEPT_AT_ONCE: u64 = 200_000;
/// In seconds.
const PAUSE_AFTER_WRITE: f64 = 1.0;
/// What a first visit shows.
const WELCOME: &str = "gosper_gun";

pub struct Saving {
    pub autosave: Autosave,
    /// The version of the board that was written last.
    version: (u64, u64),
    /// The app's time before which an edit is not written.
    due: f64,
    /// The board's count of edits when it was opened, cleared or filled. While that stands, the
    /// board is nobody's work, and is not set aside.
    unedited_at: Option<u64>,
}

impl Saving {
    pub fn new(workspace: &Workspace, mode_name: &str) -> Self {
        let autosave = Autosave::new(workspace, mode_name, "rle");
        Self { autosave, version: (0, 0), due: 0.0, unedited_at: None }
    }
}

impl Sandbox {
    /// Opens the board as it was left.
    pub(super) fn resume(&mut self, shell: &mut Shell) {
        let path = self.saving.autosave.path();
        let opened = match shell.workspace.read_bytes(&path) {
            Ok(Some(bytes)) => self.resume_from(PickedFile::new(&path, bytes), shell),
            Ok(None) => library::find(WELCOME).map_or(Ok(()), |it| self.open(it, "", shell)),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = opened {
            let text = tr!(
                "{cause} The board stays kept. If you draw a new one, you find the old one under \"Earlier boards\".",
                cause = cause
            );
            shell.toast(Tone::Warning, text);
        }
        self.board.forget_history();
        self.saving.version = self.board.version();
    }

    fn resume_from(&mut self, file: PickedFile, shell: &mut Shell) -> Result<(), String> {
        if !self.open_kept(&file, shell)?.notes.is_unedited {
            self.saving.unedited_at = None;
        }
        self.saving.autosave.resume(file.bytes.to_vec());
        Ok(())
    }

    /// A kept board opens under its script as it was then, and takes up the edits made since. So
    /// it opens even while the script is broken.
    pub(super) fn open_kept(
        &mut self,
        file: &PickedFile,
        shell: &mut Shell,
    ) -> Result<Pattern, String> {
        let pattern = read(file)?;
        let opened = match self.rulebook.earlier_version(&pattern) {
            Some(rule) => self.open_under(rule, &pattern, ""),
            None => self.open(&pattern, "", shell),
        };
        opened.map(|()| pattern).map_err(|cause| about(&file.name, &cause))
    }

    pub(super) fn is_unedited(&self) -> bool {
        self.saving.unedited_at == Some(self.board.edits())
    }

    pub(super) fn mark_unedited(&mut self) {
        self.saving.unedited_at = Some(self.board.edits());
    }

    /// Whether the board has been drawn on, and is small enough to keep.
    pub(super) fn holds_work(&self) -> bool {
        !self.is_unedited() && (1..=MAX_CELLS_KEPT).contains(&self.board.universe().population())
    }

    /// Keeps a board that was drawn on, since another is about to take its place.
    pub(super) fn set_board_aside(&mut self) {
        if !self.is_unedited() && self.board.universe().population() > 0 {
            // A failure shows with the next write, and Undo still leads back.
            self.write_board().ok();
            self.saving.autosave.release();
            self.saving.due = 0.0;
        }
    }

    pub(super) fn save_if_due(&mut self, shell: &mut Shell) {
        if self.saving.version.0 == self.board.edits()
            || self.editing.is_painting()
            || self.board.universe().population() > MAX_CELLS_KEPT_AT_ONCE
        {
            return;
        }
        let now = shell.context().time();
        if now < self.saving.due {
            return shell.context().request_repaint_after_secs((self.saving.due - now) as f32);
        }
        self.saving.due = now + PAUSE_AFTER_WRITE;
        self.save_board(shell);
    }

    pub(super) fn save_board(&mut self, shell: &mut Shell) {
        match self.write_board() {
            Ok(false) => {}
            Ok(true) => self.shelves.list_again(),
            Err(message) => shell.toast(Tone::Bad, message),
        }
    }

    /// Gives whether another board was moved aside.
    fn write_board(&mut self) -> Result<bool, String> {
        if self.saving.version == self.board.version() || self.is_too_large_to_keep() {
            return self.saving.autosave.reclaim().map_err(|error| error.to_string());
        }
        // The script's own name, so that the board comes back with the very same script.
        let mut header = Pattern::header_of(self.board.universe(), &self.board.rule().name());
        header.name = self.board.caption().map(|caption| caption.name.clone());
        header.notes.is_unedited = self.is_unedited();
        let bytes = self.board_as_rle(header)?;
        let has_moved = self.saving.autosave.write(bytes).map_err(|error| error.to_string())?;
        self.saving.version = self.board.version();
        Ok(has_moved)
    }

    fn board_as_rle(&self, mut header: Pattern) -> Result<Vec<u8>, String> {
        self.board.rule().add_script_to(&mut header);
        let mut bytes = Vec::new();
        pattern::write_board(&mut bytes, &header, self.board.universe())
            .map_err(|error| error.to_string())?;
        Ok(bytes)
    }

    fn is_too_large_to_keep(&self) -> bool {
        self.board.universe().population() > MAX_CELLS_KEPT
    }

    /// Stays over a board for as long as leaving would lose it.
    pub(super) fn too_large_notice(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !self.is_too_large_to_keep() {
            return;
        }
        let text = tr!(
            "With more than {limit} million cells, this board is not kept when you leave.",
            limit = MAX_CELLS_KEPT / 1_000_000
        );
        if widgets::banner(ui, Tone::Warning, text, |ui| ui.button(tr!("Save as a file")).clicked())
        {
            let universe = self.board.universe();
            let rule = Pattern::rule_for(universe, &self.board.rule().name());
            match self.board_as_rle(Pattern::header_of(universe, &rule)) {
                Ok(bytes) => shell.save_file(&format!("{}.rle", self.rulebook.mode_name()), bytes),
                Err(message) => shell.toast(Tone::Bad, message),
            }
        }
    }
}
