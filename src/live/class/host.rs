//! The server that "Start a class" runs inside the app.

use std::io::{Cursor, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::remote::Client;
use crate::server::store::{ClassId, Store};
use crate::server::{Config, Server, StartError, export};
use crate::tr;
use crate::workspace::people::file_stem;
use crate::workspace::{Wake, Workspace};

/// How many ports after the wanted one are tried.
const SPARE_PORTS: u16 = 20;

#[derive(Clone, Debug)]
pub struct HostOptions {
    /// The folder of the classes.
    pub data: PathBuf,
    /// `ADDRESS:PORT`, as it was given. Without it, the usual port is open to the network.
    pub listen: Option<String>,
}

/// It serves until it is dropped.
pub struct Host {
    pub server: Server,
    pub class: ClassId,
    /// The address that students are told.
    pub url: String,
    key: String,
}

/// A hand-in for each student who has work.
pub struct HandIns {
    pub file_name: String,
    pub zip: Vec<u8>,
    /// The names of those whose work is not in it, with the reason.
    pub failed: Vec<(String, String)>,
}

impl HostOptions {
    pub fn of_user() -> Self {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        Self {
            data: variable("LIFELAB_DATA").map_or_else(Store::usual_folder, PathBuf::from),
            listen: variable("LIFELAB_LISTEN").map(|it| it.to_string_lossy().into_owned()),
        }
    }

    fn address(&self) -> Result<SocketAddr, String> {
        let Some(text) = &self.listen else { return Ok(([0; 4], Config::USUAL_PORT).into()) };
        text.parse().map_err(|_| {
            tr!("LIFELAB_LISTEN is \"{text}\", but it has to be like 127.0.0.1:8323.", text)
        })
    }
}

impl Host {
    pub fn start(options: &HostOptions, class: ClassId) -> Result<Self, String> {
        let mut listen = options.address()?;
        let last_port = listen.port().saturating_add(SPARE_PORTS);
        let server = loop {
            match Server::start(Config { listen, ..Config::new(options.data.clone()) }) {
                Err(StartError::Listen { reason, .. })
                    if reason.kind() == ErrorKind::AddrInUse && listen.port() < last_port =>
                {
                    listen.set_port(listen.port() + 1);
                }
                started => break started.map_err(|error| error.to_string())?,
            }
        };
        let (url, key) = (server.urls().swap_remove(0), server.temporary_key(class));
        Ok(Self { server, class, url, key })
    }

    /// The teacher's.
    pub fn client(&self, wake: Wake) -> Client {
        Client::new(&self.server.local_url(), &self.key, wake)
    }

    pub fn hand_ins(&self) -> Result<HandIns, Box<dyn std::error::Error>> {
        let (store, folder) = (self.server.store(), Workspace::in_memory());
        let failed = export(store, self.class, &folder)?.failed;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in folder.list("") {
            zip.start_file(&file, SimpleFileOptions::default())?;
            zip.write_all(&folder.read_bytes(&file)?.unwrap_or_default())?;
        }
        let name = tr!("Hand-ins of {class}", class = store.class(self.class)?.name);
        let file_name = format!("{}.zip", file_stem(&name));
        Ok(HandIns { file_name, zip: zip.finish()?.into_inner(), failed })
    }
}
