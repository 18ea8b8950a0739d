//! A game as a file. The same file resumes the game and replays it.

use serde::{Deserialize, Serialize};

use super::{Manifest, Mode};
use crate::base::{Diagnostic, Source, bytes_to_text};
use crate::game::{Data, Game, Input, Memory};
use crate::tr;
use crate::workspace::Workspace;
use crate::workspace::stored::{self, FormatError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The mode's name.
    pub mode: String,
    pub seed: u64,
    /// The mode as it was when the game began. Without it, the game plays on today's scripts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scripts: Option<Mode>,
    #[serde(default, skip_serializing_if = "Memory::is_empty")]
    pub memory: Memory,
    /// Where the events begin, if that is not after `on_start`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) opening: Option<Game>,
    pub(super) events: Vec<Event>,
    /// Where the events lead, so that resuming need not play them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Game>,
}

impl stored::Format for Recording {
    /// Version 1 has no `recall` events. Before version 3, scripts do not say which of them are a
    /// student's, or what their functions give.
    const VERSION: u64 = 3;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an event that is no input and no reload")]
pub(super) enum Event {
    Input(Input),
    Reload {
        reload: Box<Change>,
    },
    /// Values that other games remembered meanwhile.
    Recall {
        recall: Memory,
    },
}

/// How a mode differs from the one before it. What is missing is unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    /// The names of all its scripts, in order.
    names: Vec<String>,
    changed: Vec<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    manifest: Option<Manifest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<Data>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bots: Option<Vec<Source>>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("{}", tr!("A saved game can be at most {most} MB.", most = Recording::MAX_BYTES >> 20))]
    TooLarge,
    #[error("{0}")]
    Manifest(String),
    #[error("{}", tr!("The saved game is damaged: parts of it do not fit together."))]
    Unsound,
}

impl Recording {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn read(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(RecordingError::TooLarge);
        }
        let mut recording: Self = stored::from_json(&bytes_to_text(bytes))?;
        recording.mark_students_files();
        let changed = recording.reloads().filter_map(|reload| reload.manifest.as_ref());
        let manifests = recording.scripts.iter().map(|mode| &mode.manifest).chain(changed);
        for manifest in manifests {
            manifest.check().map_err(RecordingError::Manifest)?;
        }
        if !recording.opening.iter().chain(&recording.ending).all(Game::is_sound) {
            return Err(RecordingError::Unsound);
        }
        Ok(recording)
    }

    /// In an older game of a lesson, the student's files are those in the folder of their helpers.
    fn mark_students_files(&mut self) {
        let Some(sources) = self.scripts.as_mut().map(|mode| &mut mode.sources) else { return };
        let folder = sources.iter().find_map(|source| {
            let (folder, file) = source.name.split_once('/')?;
            (file == "helpers.rhai").then(|| format!("{folder}/"))
        });
        let Some(folder) = folder.filter(|_| !sources.iter().any(|it| it.is_students)) else {
            return;
        };
        let reloaded = self.events.iter_mut().flat_map(|event| match event {
            Event::Reload { reload } => &mut reload.changed[..],
            Event::Input(_) | Event::Recall { .. } => &mut [],
        });
        for source in sources.iter_mut().chain(reloaded) {
            source.is_students = source.name.strip_prefix(&folder).is_some_and(|file| {
                file == "helpers.rhai" || source.offers.is_some() && !file.starts_with("mode/")
            });
        }
    }

    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    pub(super) fn reloads(&self) -> impl Iterator<Item = &Change> {
        self.events.iter().filter_map(|event| match event {
            Event::Reload { reload } => Some(&**reload),
            Event::Input(_) | Event::Recall { .. } => None,
        })
    }

    /// The mode that the game began with.
    pub(super) fn first_mode(&self, workspace: &Workspace) -> Result<Mode, Diagnostic> {
        self.scripts.clone().map_or_else(|| Mode::load(workspace, &self.mode), Ok)
    }
}

/// Adds an event. Waits that follow each other become one, so a game left alone takes no room.
pub(super) fn append(events: &mut Vec<Event>, event: Event) {
    match (events.last_mut(), event) {
        (Some(Event::Input(Input::Wait(before))), Event::Input(Input::Wait(more))) => {
            *before = before.saturating_add(more)
        }
        (_, event) => events.push(event),
    }
}

impl Event {
    pub fn reload(old: &Mode, new: &Mode) -> Self {
        fn if_new<T: PartialEq + Clone>(old: &T, new: &T) -> Option<T> {
            (old != new).then(|| new.clone())
        }
        let is_changed = |source: &&Source| !old.sources.contains(source);
        let change = Change {
            names: new.sources.iter().map(|source| source.name.clone()).collect(),
            changed: new.sources.iter().filter(is_changed).cloned().collect(),
            manifest: if_new(&old.manifest, &new.manifest),
            levels: if_new(&old.levels, &new.levels),
            bots: if_new(&old.bots, &new.bots),
        };
        Self::Reload { reload: Box::new(change) }
    }
}

impl Change {
    pub fn applied_to(&self, old: &Mode) -> Mode {
        let source = |name: &String| {
            self.changed.iter().chain(&old.sources).find(|source| source.name == *name)
        };
        Mode {
            name: old.name.clone(),
            manifest: self.manifest.as_ref().unwrap_or(&old.manifest).clone(),
            sources: self.names.iter().filter_map(source).cloned().collect(),
            levels: self.levels.as_ref().unwrap_or(&old.levels).clone(),
            bots: self.bots.as_ref().unwrap_or(&old.bots).clone(),
        }
    }
}
