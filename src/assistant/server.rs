//! Which server is asked, and which key it may get.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::AskError;
use crate::classroom::{ClassSettings, Membership};
use crate::http;
use crate::workspace::stored::Format;
use crate::workspace::{Settings, StorageError, Workspace};

const KEY_FILE: &str = "assistant-key.json";

/// Below a class server's address.
const RELAY_PATH: &str = "/api/1/assistant";

/// A school's server may take this long to read a question while a class is asking.
pub(super) const DEFAULT_TIMEOUT: f64 = 120.0;
const MAX_TIMEOUT: f64 = 3_600.0;

/// Shorter keys are words such as "none", for servers that want no key.
const MIN_SECRET_LENGTH: usize = 6;

#[derive(Clone, Debug)]
pub struct Server {
    /// The base, without a slash at its end.
    pub url: String,
    pub model: String,
    pub(super) key: ApiKey,
    /// How long the server may stay silent.
    pub(super) timeout: Duration,
    /// Whether it is a class's server, which passes the question on. The key is the card then.
    pub(super) is_relay: bool,
}

/// Who has named the server. The first that names one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerSource {
    Variables,
    /// The class's server offers one.
    Relay,
    Class,
    User,
}

/// What belongs to this user on this machine, and never to a workspace, which may be handed in.
#[derive(Clone, Debug)]
pub struct Machine {
    pub variables: Variables,
    /// Keeps the key that was typed into the app.
    pub keys: Workspace,
    /// Set while the class's server of whoever is working offers an assistant.
    pub relay: Option<RelayAccess>,
}

#[derive(Clone, Debug)]
pub struct RelayAccess {
    url: String,
    card: ApiKey,
}

/// The `LIFELAB_AI_*` variables. One that is not set is empty.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    url: String,
    model: String,
    key: ApiKey,
    timeout: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ApiKey(pub(super) String);

/// A key is for the address that it was typed for, and no other.
#[derive(Default, Serialize, Deserialize)]
struct SavedKey {
    url: String,
    key: ApiKey,
}

impl Format for SavedKey {}

impl Default for Machine {
    /// No variables, and a key that lasts as long as the window.
    fn default() -> Self {
        Self { variables: Variables::default(), keys: Workspace::in_memory(), relay: None }
    }
}

impl Machine {
    /// The process's variables, and the user's folder for settings.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_user() -> Self {
        let folders = directories::ProjectDirs::from("", "", "lifelab");
        let on_disk = |it: directories::ProjectDirs| Workspace::on_disk(it.config_dir().into());
        Self {
            variables: Variables::read(|name| std::env::var(name).ok()),
            keys: folders.map_or_else(Workspace::in_memory, on_disk),
            relay: None,
        }
    }

    /// The same for a student whose class's server offers an assistant.
    pub fn with_relay(self, Membership { url, card, .. }: &Membership) -> Self {
        let card = card.replace(|it: char| !it.is_ascii_alphanumeric(), " ").trim().to_owned();
        let relay = RelayAccess { url: format!("{}{RELAY_PATH}", base(url)), card: ApiKey(card) };
        Self { relay: Some(relay), ..self }
    }

    /// Who names the server, with its address and model. `None` while the assistant is off.
    pub fn choice<'a>(
        &'a self,
        class: &'a ClassSettings,
        settings: &'a Settings,
    ) -> Option<(ServerSource, &'a str, &'a str)> {
        if let Some(relay) = self.relay.as_ref().filter(|_| self.variables.url.is_empty()) {
            return Some((ServerSource::Relay, &relay.url, ""));
        }
        let choices = [
            (ServerSource::Variables, &self.variables.url, &self.variables.model),
            (ServerSource::Class, &class.assistant.url, &class.assistant.model),
            (ServerSource::User, &settings.assistant_url, &settings.assistant_model),
        ];
        let (origin, url, model) = choices.into_iter().find(|it| !it.1.trim().is_empty())?;
        let model = if self.variables.model.is_empty() { model } else { &self.variables.model };
        Some((origin, base(url), model.trim()))
    }

    pub fn server(&self, class: &ClassSettings, settings: &Settings) -> Result<Server, AskError> {
        let (origin, url, model) = self.choice(class, settings).ok_or(AskError::NoServer)?;
        if let (ServerSource::Relay, Some(RelayAccess { url, card })) = (origin, self.relay.clone())
        {
            let timeout = Duration::from_secs_f64(DEFAULT_TIMEOUT);
            return Ok(Server { url, model: String::new(), key: card, timeout, is_relay: true });
        }
        // Otherwise a class file could have this key sent to a server of its choosing.
        let key = match origin {
            ServerSource::Variables if !self.variables.key.0.is_empty() => {
                self.variables.key.clone()
            }
            _ => ApiKey(self.key_for(url)),
        };
        let seconds = match self.variables.timeout.as_str() {
            "" => class.assistant.timeout.unwrap_or(DEFAULT_TIMEOUT),
            typed => typed.parse().unwrap_or(f64::NAN),
        };
        Server::new(url, model, key, seconds)
    }

    /// The key that was typed for this address, or nothing.
    pub fn key_for(&self, url: &str) -> String {
        let saved = self.keys.read_json::<SavedKey>(KEY_FILE).ok().flatten();
        saved.filter(|saved| saved.url == base(url)).map(|saved| saved.key.0).unwrap_or_default()
    }

    /// An empty key deletes the one for this address.
    pub fn save_key(&self, url: &str, key: &str) -> Result<(), StorageError> {
        match key.trim() {
            "" if self.key_for(url).is_empty() => Ok(()),
            "" => self.keys.remove(KEY_FILE),
            key => {
                self.keep_others_out();
                let saved = SavedKey { url: base(url).to_owned(), key: ApiKey(key.to_owned()) };
                self.keys.write_json(KEY_FILE, &saved)
            }
        }
    }

    /// Elsewhere, a user's folder for settings is theirs alone anyway.
    fn keep_others_out(&self) {
        #[cfg(unix)]
        if let Some(folder) = self.keys.folder() {
            use std::os::unix::fs::DirBuilderExt;
            // If it cannot be made, writing the key fails and says why.
            std::fs::DirBuilder::new().recursive(true).mode(0o700).create(folder).ok();
        }
    }
}

impl Variables {
    pub fn read(value_of: impl Fn(&str) -> Option<String>) -> Self {
        let read = |name| value_of(name).unwrap_or_default().trim().to_owned();
        Self {
            url: read("LIFELAB_AI_URL"),
            model: read("LIFELAB_AI_MODEL"),
            key: ApiKey(read("LIFELAB_AI_KEY")),
            timeout: read("LIFELAB_AI_TIMEOUT"),
        }
    }
}

impl Server {
    pub(super) fn new(url: &str, model: &str, key: ApiKey, timeout: f64) -> Result<Self, AskError> {
        check_url(url)?;
        if !key.0.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err(AskError::BadKey);
        }
        let timeout = Some(timeout).filter(|seconds| *seconds > 0.0 && *seconds <= MAX_TIMEOUT);
        let timeout = timeout.map(Duration::from_secs_f64).ok_or(AskError::BadTimeout)?;
        let (url, model) = (base(url).to_owned(), model.to_owned());
        Ok(Self { url, model, key, timeout, is_relay: false })
    }

    pub fn endpoint(&self) -> String {
        format!("{}/chat/completions", self.url)
    }

    pub(super) fn headers(&self) -> Vec<(&'static str, String)> {
        let mut headers = vec![("Content-Type", "application/json".to_owned())];
        if self.is_relay {
            headers.push(("Accept-Language", http::accepted_language()));
        }
        if !self.key.0.is_empty() {
            headers.push(("Authorization", format!("Bearer {}", self.key.0)));
        }
        headers
    }
}

impl ApiKey {
    /// A server may repeat the key, and a student may paste it into the wrong field.
    pub fn redact(&self, text: &str) -> String {
        if self.0.len() < MIN_SECRET_LENGTH {
            text.to_owned()
        } else {
            text.replace(&self.0, "***")
        }
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("***")
    }
}

fn base(url: &str) -> &str {
    url.trim().trim_end_matches('/')
}

pub fn check_url(url: &str) -> Result<(), AskError> {
    let rest = ["http://", "https://"].iter().find_map(|scheme| base(url).strip_prefix(scheme));
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._~:/[]%".contains(letter);
    match rest {
        Some(rest) if !rest.starts_with(['/', ':']) && rest.chars().all(is_plain) => Ok(()),
        _ => Err(AskError::BadAddress),
    }
}
