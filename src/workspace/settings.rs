//! What the user has chosen for the app as a whole.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::stored::Format;
use super::{StorageError, Workspace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    /// 1 is the normal size.
    pub zoom: f32,
    /// A code such as `"de"`. `None` follows the system.
    pub language: Option<String>,
    pub reduced_motion: bool,
    /// Whose work this is. Empty if they have not said.
    pub name: String,
    /// The user's own server for the assistant. Empty for none. Its key is kept elsewhere.
    pub assistant_url: String,
    pub assistant_model: String,
}

impl Format for Settings {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            zoom: 1.0,
            language: None,
            reduced_motion: false,
            name: String::new(),
            assistant_url: String::new(),
            assistant_model: String::new(),
        }
    }
}

impl Settings {
    pub const FILE: &str = "settings.json";

    /// Within these, the control that sets the zoom can still be reached.
    pub const ZOOMS: RangeInclusive<f32> = 0.5..=3.0;

    /// The saved settings. Where they cannot be read, the app still starts, with the defaults.
    pub fn load(workspace: &Workspace) -> Self {
        let mut settings: Self = workspace.load_json(Self::FILE).unwrap_or_default();
        settings.limit_zoom();
        settings
    }

    /// Saves a change, and keeps what another window has changed meanwhile.
    pub fn update(
        workspace: &Workspace,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, StorageError> {
        workspace.update_json(Self::FILE, |settings: &mut Self| {
            change(settings);
            settings.limit_zoom();
        })
    }

    fn limit_zoom(&mut self) {
        let zoom = if self.zoom.is_nan() { 1.0 } else { self.zoom };
        self.zoom = zoom.clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
    }
}
