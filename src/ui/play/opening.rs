//! The ways into a game: anew, by a code, from a save, or to watch.

use super::{Play, saves};
use crate::game::Input;
use crate::mode::{self, Mode, Recording, Session};
use crate::script::Problem;
use crate::tr;
use crate::ui::{PickedFile, Shell};

impl Play {
    /// A mode that does not load opens with its problem, so that its scripts can be mended.
    pub fn new(name: &str, shell: &Shell) -> Self {
        let mut play = Self::of(name, start(name, shell));
        play.offers_last = shell.workspace.exists(&saves::Save::last(name).path());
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
        Ok(Self::of(&name, Ok(session)))
    }

    pub fn resume(path: &str, shell: &Shell) -> Result<Self, String> {
        let file =
            PickedFile::new(shell.workspace.shown(path), saves::read(&shell.workspace, path)?);
        Self::of_recording(&file, |recording| Session::open(recording, &shell.workspace))
    }

    pub fn watch(file: &PickedFile, shell: &Shell) -> Result<Self, String> {
        Self::of_recording(file, |recording| Session::watch(recording, &shell.workspace))
    }

    fn of_recording(
        file: &PickedFile,
        open: impl FnOnce(Recording) -> Result<Session, Problem>,
    ) -> Result<Self, String> {
        let refused = |reason: &dyn std::fmt::Display| {
            tr!(
                "{file} cannot be opened as a saved game. {reason}",
                file = file.name,
                reason = reason
            )
        };
        let recording = Recording::read(&file.bytes).map_err(|error| refused(&error))?;
        let session = open(recording).map_err(|problem| refused(&problem))?;
        Ok(Self::of(&session.mode().name.clone(), Ok(session)))
    }
}

pub(super) fn start(name: &str, shell: &Shell) -> Result<Session, Problem> {
    let mode = Mode::load(&shell.workspace, name)?;
    Session::start(mode, shell.seed(), mode::memory::load(&shell.workspace, name))
}
