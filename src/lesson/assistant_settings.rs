//! What a teacher allows the assistant.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Step;
use crate::tr;

/// The `assistant` section of `class.json`. It has no key, as every student can read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AssistantSettings {
    /// The server's base address. Empty for none.
    pub url: String,
    pub model: String,
    /// For the steps that have no level of their own.
    pub level: Level,
    /// By a step's number, name or folder.
    pub steps: BTreeMap<String, Level>,
    /// The seconds for which the server may stay silent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
}

/// From the least that the assistant may do to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    #[default]
    Explain,
    Propose,
}

impl AssistantSettings {
    pub fn level_in(&self, step: &Step) -> Level {
        self.level_set_for(step).unwrap_or(self.level)
    }

    /// Where a step is named twice, the stricter level holds.
    pub fn level_set_for(&self, step: &Step) -> Option<Level> {
        self.steps.iter().filter(|(name, _)| step.is_called(name)).map(|(_, level)| *level).min()
    }

    pub(crate) fn turn_off(&mut self) {
        self.level = Level::Off;
        self.steps.clear();
    }

    /// Names the step by its folder, because a number stands for a step of every lesson.
    pub fn set_level(&mut self, step: &Step, level: Option<Level>) {
        self.steps.retain(|name, _| !step.is_called(name));
        self.steps.extend(level.map(|level| (step.id.clone(), level)));
    }
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Off, Self::Explain, Self::Propose];

    pub fn label(self) -> String {
        match self {
            Self::Off => tr!("Not at all"),
            Self::Explain => tr!("Explain only"),
            Self::Propose => tr!("Propose changes"),
        }
    }
}
