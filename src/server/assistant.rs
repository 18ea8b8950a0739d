//! Where the server keeps the assistant that it offers. No call can read or change it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::secret::write_private;
use super::store::StoreError;
use crate::assistant::SharedAssistant;
use crate::base::bytes_to_text;
use crate::tr;
use crate::workspace::stored::{self, FormatError};

/// It is read for each question, so a command can change it while the server runs.
pub struct AssistantFile(PathBuf);

impl AssistantFile {
    pub fn in_folder(data: &Path) -> Self {
        Self(data.join("assistant.json"))
    }

    pub fn read(&self) -> Result<Option<SharedAssistant>, StoreError> {
        let bytes = match std::fs::read(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            result => result.map_err(broken)?,
        };
        match stored::from_json::<SharedAssistant>(&bytes_to_text(&bytes)) {
            Ok(assistant) if assistant.server().is_ok() => Ok(Some(assistant)),
            Err(newer @ FormatError::Newer { .. }) => Err(newer.into()),
            // The reason could quote the key.
            _ => Err(StoreError::Broken(tr!(
                "assistant.json is damaged, so set it again with lifelab class assistant"
            ))),
        }
    }

    /// `None` deletes it, and the key with it.
    pub fn write(&self, assistant: Option<&SharedAssistant>) -> Result<(), StoreError> {
        match assistant {
            Some(assistant) => write_private(&self.0, &stored::to_json(assistant)).map_err(broken),
            None if self.0.exists() => std::fs::remove_file(&self.0).map_err(broken),
            None => Ok(()),
        }
    }
}

fn broken(error: io::Error) -> StoreError {
    StoreError::Broken(error.to_string())
}
