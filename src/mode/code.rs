//! Short codes that carry a mode's data, such as a match or a level, with no server.
//!
//! A code is `MODE.VERSION.DATA`. The data is JSON, deflated, followed by the CRC-32 of mode and
//! JSON, in URL-safe Base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::game::Data;
use crate::tr;

const VERSION: u64 = 1;
/// In bytes, both for a code and for the JSON in it.
const MAX_BYTES: usize = 400_000;

pub fn encode(mode: &str, data: &Data) -> String {
    let json = data.to_string();
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to memory cannot fail.
    let mut bytes =
        encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).unwrap_or_default();
    bytes.extend(checksum(mode, json.as_bytes()));
    format!("{mode}.{VERSION}.{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// The mode's name and its data. It takes a whole link too, and a code that a chat has wrapped.
pub fn decode(code: &str) -> Result<(String, Data), String> {
    let not_a_code = || tr!("This is not a lifelab code. One looks like conquest.1.q1bKU7KK…");
    let damaged =
        || tr!("This code is damaged or cut short. Ask for it again, and copy all of it.");
    if code.len() > MAX_BYTES {
        return Err(not_a_code());
    }
    let code = code.rsplit_once("code=").map_or(code, |(_, code)| code);
    let code = code.trim_matches(|c: char| c.is_whitespace() || "\"'`<>().,„“”".contains(c));
    let [payload, version, mode] = code.rsplitn(3, '.').collect::<Vec<_>>()[..] else {
        return Err(not_a_code());
    };
    match version.trim().parse::<u64>() {
        Ok(VERSION) => {}
        Ok(0) | Err(_) => return Err(not_a_code()),
        Ok(_) => {
            return Err(tr!("This code was made by a newer lifelab. Update lifelab to open it."));
        }
    }
    let payload: String =
        payload.chars().filter(|c| !c.is_whitespace() && !"\u{200b}\u{ad}".contains(*c)).collect();
    let bytes = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    let (deflated, sum) = bytes.split_last_chunk::<4>().ok_or_else(damaged)?;
    let mut json = Vec::new();
    DeflateDecoder::new(deflated)
        .take(MAX_BYTES as u64)
        .read_to_end(&mut json)
        .map_err(|_| damaged())?;
    if checksum(mode, &json) != *sum {
        return Err(damaged());
    }
    Ok((mode.to_owned(), serde_json::from_slice(&json).map_err(|_| damaged())?))
}

fn checksum(mode: &str, json: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(mode.as_bytes());
    crc.update(json);
    crc.sum().to_le_bytes()
}
