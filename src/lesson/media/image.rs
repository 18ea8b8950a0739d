//! An image file of a lesson.

use std::hash::BuildHasher;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use crate::tr;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Image {
    pub(super) format: ImageFormat,
    /// The whole file. Lessons travel as JSON.
    base64: String,
    /// Tells images apart.
    pub id: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum ImageFormat {
    Png,
    Jpeg,
    Gif,
}

/// Why an image cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ImageError {
    #[error("{}", tr!("There is no such file. Put it into the step's folder, and mind capital letters."))]
    Missing,
    #[error("{}", tr!("lifelab shows only images that are inside the lesson's folder, and fetches none. \
        Put a copy into the step's folder, and write the name of that file."))]
    Outside,
    #[error("{}", tr!("It is not a PNG, JPEG or GIF file. Save it as one."))]
    Unsupported,
    #[error("{}", tr!("It is larger than {most} MB. Save a smaller copy: 1200 pixels are wide enough.",
        most = Image::MAX_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("It has more than {most} million pixels. Save a smaller copy: 1200 pixels are wide enough.",
        most = Image::MAX_PIXELS / 1_000_000))]
    TooManyPixels,
    #[error("{}", tr!("The images of a lesson can have {most} MB together. Save smaller copies.",
        most = Image::MAX_BYTES_A_LESSON >> 20))]
    TooMany,
    #[error("{}", tr!("The file is damaged or cut short. Open it in another program and save it again."))]
    Damaged,
    #[error("{0}")]
    Unreadable(String),
}

impl Image {
    pub const MAX_BYTES: u64 = 2 << 20;
    /// Every student's hand-in carries the lesson, and must have room for their work.
    pub const MAX_BYTES_A_LESSON: u64 = 4 << 20;
    pub(super) const MAX_PIXELS: u64 = 16_000_000;

    /// The content decides the format, whatever the file is called.
    pub(super) fn of(bytes: &[u8]) -> Result<Self, ImageError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(ImageError::TooLarge);
        }
        let format = ImageFormat::of(bytes).ok_or(ImageError::Unsupported)?;
        Ok(Self {
            format,
            base64: BASE64.encode(bytes),
            id: rustc_hash::FxBuildHasher.hash_one(bytes),
        })
    }

    /// Whether a file is meant as an image, even if it is damaged.
    pub fn recognises(bytes: &[u8]) -> bool {
        ImageFormat::of(bytes).is_some()
    }

    pub fn base64(&self) -> &str {
        &self.base64
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>, ImageError> {
        BASE64.decode(&self.base64).map_err(|_| ImageError::Damaged)
    }

    /// The image inside an address, for a page that needs no other file.
    pub fn data_url(&self) -> String {
        let subtype = match self.format {
            ImageFormat::Png => "png",
            ImageFormat::Jpeg => "jpeg",
            ImageFormat::Gif => "gif",
        };
        format!("data:image/{subtype};base64,{}", self.base64)
    }
}

impl ImageFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            _ => None,
        }
    }
}
