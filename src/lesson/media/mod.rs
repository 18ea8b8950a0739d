//! The images and links in tasks and hints. Nothing is ever fetched from the network.

mod image;
mod pixels;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use serde::{Deserialize, Serialize};

pub use self::image::{Image, ImageError};
pub use self::pixels::Pixels;
use crate::workspace::path::split;
use crate::workspace::{Cause, is_listed, is_valid_path};

/// The images that a lesson's tasks and hints name, by their paths in the lesson.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Images(BTreeMap<String, Result<Image, ImageError>>);

/// The images of a lesson, as the texts of one of its steps name them.
#[derive(Clone, Copy)]
pub struct StepImages<'a> {
    images: &'a Images,
    folder: &'a str,
}

impl Images {
    /// `read` gives a file of the lesson, and may refuse one that is larger than
    /// [`Image::MAX_BYTES`].
    pub fn named_in(
        texts: &BTreeMap<String, String>,
        read: impl Fn(&str) -> Result<Option<Vec<u8>>, Cause>,
    ) -> Self {
        let (mut images, mut room) = (BTreeMap::new(), Image::MAX_BYTES_A_LESSON);
        let mut load = |path: &str| {
            let bytes = match read(path) {
                Ok(bytes) => bytes?,
                Err(Cause::TooLarge { .. }) => return Some(Err(ImageError::TooLarge)),
                Err(cause) => return Some(Err(ImageError::Unreadable(cause.to_string()))),
            };
            Some(Image::of(&bytes).and_then(|image| {
                room = room.checked_sub(bytes.len() as u64).ok_or(ImageError::TooMany)?;
                Ok(image)
            }))
        };
        for (file, text) in texts.iter().filter(|(it, text)| is_prose(it) && text.contains("![")) {
            for event in parser(text) {
                let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
                for path in paths_for(split(file).0, &dest_url) {
                    let Entry::Vacant(entry) = images.entry(path) else { break };
                    if let Some(image) = load(entry.key()) {
                        entry.insert(image);
                        break;
                    }
                }
            }
        }
        Self(images)
    }

    /// Takes in the images at other paths than its own.
    pub fn add(&mut self, more: Self) {
        for (path, image) in more.0 {
            self.0.entry(path).or_insert(image);
        }
    }

    /// Those that can be shown.
    pub fn sound(&self) -> impl Iterator<Item = (&str, &Image)> {
        self.0.iter().filter_map(|(path, image)| Some((path.as_str(), image.as_ref().ok()?)))
    }

    pub fn seen_from<'a>(&'a self, folder: &'a str) -> StepImages<'a> {
        StepImages { images: self, folder }
    }
}

impl<'a> StepImages<'a> {
    /// The image that `![…](address)` means.
    pub fn get(&self, address: &str) -> Result<&'a Image, ImageError> {
        let paths = paths_for(self.folder, address);
        match paths.iter().find_map(|path| self.images.0.get(path)) {
            Some(image) => image.as_ref().map_err(Clone::clone),
            None if paths.is_empty() => Err(ImageError::Outside),
            None => Err(ImageError::Missing),
        }
    }
}

/// Reads Markdown the way that every view of a task does.
pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// Whether a file of a lesson is a task or hints, in any language.
pub(crate) fn is_prose(path: &str) -> bool {
    path.ends_with(".md")
        && matches!(split(path).1.split('.').next(), Some("task" | "hints" | "question"))
}

/// Where a link leads, unless that is neither a web page nor an e-mail address.
pub fn link_target(kind: LinkType, address: &str) -> Option<String> {
    let target = if kind == LinkType::Email { format!("mailto:{address}") } else { address.into() };
    let lower = target.to_ascii_lowercase();
    let rest = ["https://", "http://", "mailto:"].iter().find_map(|it| lower.strip_prefix(it))?;
    let is_sound = rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '[')
        && !rest.contains(char::is_control);
    is_sound.then(|| target.replace(' ', "%20"))
}

/// Where to look for an image: from the text's own folder, then from the top of the lesson.
fn paths_for(folder: &str, address: &str) -> Vec<String> {
    let address = percent_decode_str(address).decode_utf8_lossy().replace('\\', "/");
    if address.contains(':') || address.starts_with('/') {
        return Vec::new();
    }
    let from = |folder: &str| {
        let mut path = Vec::new();
        for name in folder.split('/').chain(address.split('/')) {
            match name {
                "" | "." => {}
                ".." => _ = path.pop()?,
                name => path.push(name),
            }
        }
        Some(path.join("/")).filter(|path| is_valid_path(path) && is_listed(path, ""))
    };
    [folder, ""].into_iter().filter_map(from).collect()
}
