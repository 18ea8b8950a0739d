//! A server's address as a student types or pastes it.

use std::net::IpAddr;

use crate::tr;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invitation {
    /// With its scheme, and without a slash at its end.
    pub url: String,
    /// The class's code, from the link on the projector.
    pub door: Option<String>,
    /// From the link on a card.
    pub card: Option<String>,
}

impl Invitation {
    /// Reads `host:port`, a whole address, or one of the links of [`super::api::roster`].
    pub fn parse(text: &str) -> Result<Self, String> {
        let (address, end) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let address = address.split('?').next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        let rest = rest.trim_end_matches("index.html").trim_end_matches('/');
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let scheme = match scheme.to_lowercase().as_str() {
            "" if is_public_name(host) => "https",
            "" | "http" => "http",
            "https" => "https",
            _ => "",
        };
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._:[]".contains(letter);
        if scheme.is_empty()
            || host.is_empty()
            || !host.chars().all(is_plain)
            || !path.chars().all(|letter| letter.is_ascii_graphic())
        {
            return Err(tr!(
                "That is no address. Type it as the projector or your card shows it, such as 192.168.1.20:8323."
            ));
        }
        let after = |start| end.strip_prefix(start).map(str::to_owned);
        let url = format!("{scheme}://{}{path}", host.to_lowercase());
        Ok(Self { url, door: after("join/"), card: after("card/") })
    }
}

/// Such a server has a certificate, and a card must not go to it in the clear.
fn is_public_name(host: &str) -> bool {
    host.contains('.')
        && !host.contains(':')
        && !host.to_lowercase().ends_with(".local")
        && host.parse::<IpAddr>().is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, url) in [
            (" 192.168.1.20:8323 ", "http://192.168.1.20:8323"),
            ("HTTP://Laptop:8323/", "http://laptop:8323"),
            ("laptop.local", "http://laptop.local"),
            ("school.example/Life/index.html?x=1", "https://school.example/Life"),
            ("[::1]:8323", "http://[::1]:8323"),
        ] {
            assert_eq!(Invitation::parse(typed).unwrap().url, url);
        }
        for typed in ["", "apple moon tiger", "ftp://laptop", "me@laptop", "http://", "#join/a"] {
            assert!(Invitation::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_link_brings_its_code_or_card() {
        let read = |link| Invitation::parse(link).map(|it| (it.door, it.card)).unwrap();
        assert_eq!(read("http://laptop/#join/otter"), (Some("otter".into()), None));
        assert_eq!(read("http://laptop/#card/a-b"), (None, Some("a-b".into())));
    }
}
