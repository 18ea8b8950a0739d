//! The ways into a game: anew, by a code, from a save, or to watch.

use super::Play;
use super::saves::{self, Save};
use crate::base::Diagnostic;
use crate::game::Input;
use crate::mode::autosave::Autosave;
use crate::mode::{self, Mode, Recording, Session};
use crate::tr;
use crate::ui::game::GamePane;
use crate::ui::{PickedFile, Shell};

impl Play {
    /// A mode that does not load opens with its problem, so that its scripts can be mended.
    pub fn new(name: &str, shell: &Shell) -> Self {
        let mut play = Self::of(name, new_game(name, shell));
        play.offers_last = shell.workspace.exists(&Save::last(name).path());
        play
    }

    pub fn of_code(code: &str, shell: &Shell) -> Result<Self, String> {
        let (name, data) = mode::code::decode(code)?;
        if mode::files(&shell.workspace, &name).is_empty() {
            return Err(tr!(
                "This code is for the mode \"{name}\", which you do not have.",
                name = name
            ));
        }
        let mut session = start(&name, shell).map_err(|problem| problem.to_string())?;
        if !session.program().has_hook("on_code") {
            return Err(tr!("The mode \"{name}\" takes no codes.", name = name));
        }
        session.send(Input::Code(data));
        Ok(Self::of(&name, Ok(pane_for(session, None, shell))))
    }

    pub fn resume(path: &str, shell: &Shell) -> Result<Self, String> {
        let save = Save::at(path);
        // The link of a running game also reaches people who have not played it.
        if let Some(save) = &save
            && save.is_last()
            && !shell.workspace.exists(path)
        {
            return Ok(Self::new(&save.mode, shell));
        }
        let bytes = saves::read(&shell.workspace, path)?;
        let file = PickedFile::new(shell.workspace.shown(path), bytes.clone());
        let session = read_game(&file, |recording| match recording.ending {
            Some(_) => Session::open(recording, &shell.workspace),
            None => Session::watch(recording, &shell.workspace),
        })?;
        let is_autosave = save.is_some_and(|save| save.is_last() || save.is_earlier());
        let mut play = Self::of_session(session, is_autosave.then_some(bytes), shell);
        play.game.iter_mut().for_each(GamePane::skip_to_end);
        Ok(play)
    }

    pub fn watch(file: &PickedFile, shell: &Shell) -> Result<Self, String> {
        let session = read_game(file, |recording| Session::watch(recording, &shell.workspace))?;
        Ok(Self::of_session(session, None, shell))
    }

    fn of_session(session: Session, resumed: Option<Vec<u8>>, shell: &Shell) -> Self {
        let name = session.mode().name.clone();
        let mut pane = pane_for(session, resumed, shell);
        if let Ok(today) = Mode::load(&shell.workspace, &name) {
            pane.compare_scripts_with(today);
        }
        Self::of(&name, Ok(pane))
    }
}

fn read_game(
    file: &PickedFile,
    open: impl FnOnce(Recording) -> Result<Session, Diagnostic>,
) -> Result<Session, String> {
    let refused = |reason: &dyn std::fmt::Display| {
        tr!("{file} cannot be opened as a saved game. {reason}", file = file.name, reason = reason)
    };
    let recording = Recording::read(&file.bytes).map_err(|error| refused(&error))?;
    open(recording).map_err(|problem| refused(&problem))
}

pub(super) fn new_game(name: &str, shell: &Shell) -> Result<GamePane, Diagnostic> {
    Ok(pane_for(start(name, shell)?, None, shell))
}

fn start(name: &str, shell: &Shell) -> Result<Session, Diagnostic> {
    let mode = Mode::load(&shell.workspace, name)?;
    Session::start(mode, shell.seed(), mode::memory::load(&shell.workspace, name))
}

fn pane_for(session: Session, resumed: Option<Vec<u8>>, shell: &Shell) -> GamePane {
    let autosave = Autosave::new(&shell.workspace, &session.mode().name, "json");
    let mut pane = GamePane::new(session);
    pane.save_as_played(autosave, resumed);
    pane
}
