//! `lifelab class assistant`: the model that the server offers to its classes.

use std::path::{Path, PathBuf};

use super::{CommandError, files, output};
use crate::assistant::SharedAssistant;
use crate::base::bytes_to_text;
use crate::server::AssistantFile;
use crate::server::store::Store;
use crate::tr;

const MAX_KEY_BYTES: usize = 16 << 10;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The model server's base address, usually ending in /v1. It ends the use of any earlier key
    #[arg(long)]
    url: Option<String>,
    /// The file with the key for that address, or - for standard input
    #[arg(long, value_name = "FILE", requires = "url")]
    key_file: Option<PathBuf>,
    /// The model that all questions go to
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// How many questions a student may ask a day [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    quota: Option<u32>,
    /// Ends the offer, and deletes the key
    #[arg(long, conflicts_with_all = ["url", "model", "quota"])]
    off: bool,
}

pub(super) fn run(arguments: &Arguments, data: &Path) -> Result<(), CommandError> {
    let Arguments { url, key_file, model, quota, off } = arguments;
    let file = AssistantFile::in_folder(data);
    let mut assistant = match url {
        _ if *off => None,
        Some(url) => {
            let key = key_file.as_ref().map(|file| files::read(file, MAX_KEY_BYTES)).transpose()?;
            let mut new = SharedAssistant::new(url, "", &bytes_to_text(&key.unwrap_or_default()))
                .map_err(|error| CommandError::Input(error.to_string()))?;
            if let Ok(Some(old)) = file.read() {
                new.quota = old.quota;
                new.model = if old.url() == new.url() { old.model } else { String::new() };
            }
            // It makes the folder, for its owner alone.
            Store::open(data)?;
            Some(new)
        }
        None => file.read()?,
    };
    let is_changed = *off || url.is_some() || model.is_some() || quota.is_some();
    match &mut assistant {
        Some(assistant) => {
            assistant.model = model.as_ref().unwrap_or(&assistant.model).trim().to_owned();
            assistant.quota = quota.unwrap_or(assistant.quota);
        }
        None if is_changed && !off => return Err(CommandError::Input(describe(None))),
        None => {}
    }
    if is_changed {
        file.write(assistant.as_ref())?;
    }
    output::print(&describe(assistant.as_ref()))
}

fn describe(assistant: Option<&SharedAssistant>) -> String {
    match assistant {
        Some(assistant) => assistant.summary(),
        None => {
            tr!("The server offers no assistant. Name one with: lifelab class assistant --url URL")
        }
    }
}
