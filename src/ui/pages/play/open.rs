//! The ways into a game: anew, by a code, from a save, or to watch.

use std::sync::Arc;

use super::{Origin, Play};
use crate::mode::autosave::Autosave;
use crate::mode::saves::{self, Save};
use crate::mode::{self, Mode, Recording};
use crate::service::game::Opening;
use crate::ui::game::GamePane;
use crate::ui::pages::error::OpenError;
use crate::ui::{PickedFile, Shell};

impl Play {
    /// A mode that does not load opens with its problem, so that its scripts can be mended.
    pub fn new(name: &str, shell: &Shell) -> Self {
        let mut play = Self::of(name, Origin::Mode, None, shell);
        play.pane.game.reload(Mode::load(&shell.workspace, name));
        play.offers_last = shell.workspace.exists(&Save::last(name).path());
        play
    }

    pub fn of_code(code: &str, shell: &Shell) -> Result<Self, OpenError> {
        let (name, data) = mode::code::decode(code).map_err(OpenError::Unreadable)?;
        if mode::files(&shell.workspace, &name).is_empty() {
            return Err(OpenError::MissingMode(name));
        }
        let mode = Mode::load(&shell.workspace, &name).map_err(|it| OpenError::Mode(it.into()))?;
        let mut play = Self::of(&name, Origin::Code, None, shell);
        play.pane.game.start(mode, Some(data));
        Ok(play)
    }

    pub fn resume(path: &str, shell: &Shell) -> Result<Self, OpenError> {
        let save = Save::at(path);
        // The link of a running game also reaches people who have not played it.
        if let Some(save) = &save
            && save.is_last()
            && !shell.workspace.exists(path)
        {
            return Ok(Self::new(&save.mode, shell));
        }
        let bytes = saves::read(&shell.workspace, path).map_err(OpenError::Unreadable)?;
        let file = PickedFile::new(shell.workspace.shown(path), bytes.clone());
        let was_played = save.is_some_and(|save| save.is_last() || save.is_earlier());
        let mut play = Self::of_file(&file, was_played.then_some(bytes), shell, |recording| {
            let save = recording.to_json().into();
            match recording.ending {
                Some(_) => Opening::Resume { save, was_played },
                None => Opening::Watch(save),
            }
        })?;
        play.pane.skip_to_end();
        Ok(play)
    }

    pub fn watch(file: &PickedFile, shell: &Shell) -> Result<Self, OpenError> {
        Self::of_file(file, None, shell, |recording| Opening::Watch(recording.to_json().into()))
    }

    fn of_file(
        file: &PickedFile,
        resumed: Option<Vec<u8>>,
        shell: &Shell,
        opening: impl FnOnce(&Recording) -> Opening,
    ) -> Result<Self, OpenError> {
        let mut recording =
            Recording::read(&file.bytes).map_err(|it| not_a_game(&file.name, &it))?;
        let today = Mode::load(&shell.workspace, &recording.mode);
        if recording.scripts.is_none() {
            recording.scripts = Some(today.clone().map_err(|it| not_a_game(&file.name, &it))?);
        }
        let mut play = Self::of(&recording.mode, Origin::File(file.name.clone()), resumed, shell);
        play.pane.game.open(opening(&recording));
        if let Ok(today) = today {
            play.pane.game.compare_scripts_with(Arc::new(today));
        }
        Ok(play)
    }

    /// `resumed` is the file that the game may replace as it is saved.
    fn of(name: &str, origin: Origin, resumed: Option<Vec<u8>>, shell: &Shell) -> Self {
        let mut autosave = Autosave::new(&shell.workspace, name, "json");
        if let Some(bytes) = resumed {
            autosave.resume(bytes);
        }
        let mut pane = GamePane::new(shell);
        pane.game.save_as_played(autosave);
        Self {
            name: name.to_owned(),
            origin,
            pane,
            scripts: None,
            offers_last: false,
            has_left_link: false,
            recording: None,
            shows_scripts: false,
            pinned_from: None,
        }
    }

    /// Why a code or a file has led to no game. Unlike a mode, neither can be mended here.
    pub(super) fn refusal(&self) -> Option<OpenError> {
        let problem = self.pane.game.refusal().filter(|_| self.pane.game.frame().is_none())?;
        match &self.origin {
            Origin::Mode => None,
            Origin::Code => Some(OpenError::Mode(problem.clone().into())),
            Origin::File(name) => Some(not_a_game(name, problem)),
        }
    }
}

fn not_a_game(file: &str, reason: &dyn std::fmt::Display) -> OpenError {
    OpenError::NotAGame { file: file.to_owned(), reason: reason.to_string() }
}
