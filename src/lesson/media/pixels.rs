//! Decodes an image. Each decoder counts the pixels before it allocates them.

use std::io::Cursor;

use super::image::{Image, ImageError, ImageFormat};

/// An image as it looks on white paper, row by row.
#[derive(Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<[u8; 3]>,
}

/// What a decoder gives.
struct Decoded {
    width: usize,
    height: usize,
    /// 1 to 4 a pixel: grey, grey and alpha, RGB, or RGBA.
    samples: Vec<u8>,
    /// As Exif numbers it.
    orientation: u16,
}

const UPRIGHT: u16 = 1;

impl Image {
    /// Shrunk until no side is longer than `max_side`. Of an animation, the first frame.
    pub fn pixels(&self, max_side: u16) -> Result<Pixels, ImageError> {
        let bytes = self.bytes()?;
        let decoded = match self.format {
            ImageFormat::Png => decode_png(&bytes),
            ImageFormat::Jpeg => decode_jpeg(&bytes, max_side),
            ImageFormat::Gif => decode_gif(&bytes),
        }?;
        Ok(decoded.shrunk(max_side.into())?.turned(decoded.orientation))
    }
}

fn damaged<E>(_: E) -> ImageError {
    ImageError::Damaged
}

fn check_size(width: u32, height: u32) -> Result<(), ImageError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(ImageError::Damaged),
        1..=Image::MAX_PIXELS => Ok(()),
        _ => Err(ImageError::TooManyPixels),
    }
}

fn decode_png(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    check_size(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(ImageError::Damaged)?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let (width, height) = (frame.width as usize, frame.height as usize);
    Ok(Decoded { width, height, samples, orientation: UPRIGHT })
}

fn decode_jpeg(bytes: &[u8], max_side: u16) -> Result<Decoded, ImageError> {
    use jpeg_decoder::{CodingProcess, PixelFormat};
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info().map_err(damaged)?;
    let info = decoder.info().ok_or(ImageError::Damaged)?;
    check_size(info.width.into(), info.height.into())?;
    // Browsers cannot show it in the handout.
    if info.coding_process == CodingProcess::Lossless {
        return Err(ImageError::Damaged);
    }
    let (width, height) = decoder.scale(max_side, max_side).map_err(damaged)?;
    let mut samples = decoder.decode().map_err(damaged)?;
    if info.pixel_format == PixelFormat::CMYK32 {
        let light = |ink: u8, black: u8| (u32::from(!ink) * u32::from(!black) / 255) as u8;
        let inks = samples.as_chunks::<4>().0.iter();
        samples = inks.flat_map(|&[c, m, y, k]| [c, m, y].map(|ink| light(ink, k))).collect();
    }
    let orientation = decoder.exif_data().and_then(orientation_in).unwrap_or(UPRIGHT);
    Ok(Decoded { width: width.into(), height: height.into(), samples, orientation })
}

/// A camera stores a photo as its sensor lay, and notes in the Exif data how to turn it.
fn orientation_in(exif: &[u8]) -> Option<u16> {
    const ORIENTATION_TAG: u16 = 0x0112;
    const ENTRY_SIZE: usize = 12;
    let is_big_endian = exif.starts_with(b"MM");
    let word = |at: usize| {
        let bytes = *exif.get(at..)?.first_chunk()?;
        Some(if is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    };
    // Exif data is shorter than 64 kB, so the lower half of the directory's offset is all of it.
    let directory = usize::from(word(if is_big_endian { 6 } else { 4 })?);
    let mut entries = (0..usize::from(word(directory)?)).map(|it| directory + 2 + it * ENTRY_SIZE);
    word(entries.find(|entry| word(*entry) == Some(ORIENTATION_TAG))? + 8)
}

fn decode_gif(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let frame = decoder.next_frame_info().map_err(damaged)?.ok_or(ImageError::Damaged)?;
    let (width, height) = (frame.width, frame.height);
    check_size(width.into(), height.into())?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    Ok(Decoded { width: width.into(), height: height.into(), samples, orientation: UPRIGHT })
}

impl Decoded {
    /// Each new pixel is the mean of a square of old ones.
    fn shrunk(&self, max_side: usize) -> Result<Pixels, ImageError> {
        let channels = self.samples.len().checked_div(self.width * self.height);
        let channels = channels.filter(|it| (1..=4).contains(it)).ok_or(ImageError::Damaged)?;
        let side = self.width.max(self.height).div_ceil(max_side.max(1));
        let (width, height) = (self.width.div_ceil(side), self.height.div_ceil(side));
        let mut rgb = Vec::with_capacity(width * height);
        for rows in self.samples.chunks(side * self.width * channels).take(height) {
            let mut sums = vec![([0_u64; 3], 0); width];
            for row in rows.chunks_exact(self.width * channels) {
                for (x, pixel) in row.chunks_exact(channels).enumerate() {
                    let ((sum, count), [red, green, blue]) = (&mut sums[x / side], on_white(pixel));
                    (*sum, *count) = ([sum[0] + red, sum[1] + green, sum[2] + blue], *count + 1);
                }
            }
            rgb.extend(sums.iter().map(|(sum, count)| sum.map(|it| (it / count) as u8)));
        }
        Ok(Pixels { width, height, rgb })
    }
}

/// A drawing in black on nothing would vanish in the dark theme.
fn on_white(pixel: &[u8]) -> [u64; 3] {
    let (colour, alpha) = match *pixel {
        [grey] => ([grey; 3], 255),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => ([pixel[0], pixel[1], pixel[2]], 255),
    };
    colour.map(|value| 255 - u64::from(!value) * u64::from(alpha) / 255)
}

impl Pixels {
    fn turned(self, orientation: u16) -> Self {
        let is_transposed = matches!(orientation, 5..=8);
        let flips_x = matches!(orientation, 2 | 3 | 7 | 8);
        let flips_y = matches!(orientation, 3 | 4 | 6 | 7);
        let (width, height) =
            if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let pixel = |index: usize| {
            let (x, y) = (index % width, index / width);
            let (x, y) = if is_transposed { (y, x) } else { (x, y) };
            let x = if flips_x { self.width - 1 - x } else { x };
            let y = if flips_y { self.height - 1 - y } else { y };
            self.rgb[y * self.width + x]
        };
        Self { width, height, rgb: (0..width * height).map(pixel).collect() }
    }
}
