//! `lifelab serve`: the site and the classes, until Ctrl-C.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use super::class::Data;
use super::{CommandError, files, output};
use crate::assistant::{AskError, Machine, SharedAssistant, Variables};
use crate::classroom::ClassSettings;
use crate::server::{Config, Server, Site, StartError, Tls};
use crate::tr;
use crate::workspace::Settings;

const MAX_PEM_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    data: Data,
    /// Where to listen. 0.0.0.0:8323 opens it to the network, and port 0 takes any free one [default: 127.0.0.1:8323]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<String>,
    /// The folder of the browser version [default: the one inside the program]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// For https: the certificate and its chain, as PEM
    #[arg(long, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,
    /// For https: the certificate's private key, as PEM
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// With LIFELAB_AI_URL: how many questions a student may ask a day [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    quota: Option<u32>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), CommandError> {
    let mut config = Config::new(arguments.data.folder());
    config.listen = address(arguments.listen.as_deref().unwrap_or("127.0.0.1"))?;
    if let Some(folder) = &arguments.site {
        config.site = Site::read(folder).map_err(input)?;
    }
    if let (Some(chain), Some(key)) = (&arguments.cert, &arguments.key) {
        config.tls = Some(tls(chain, key)?);
    }
    config.assistant = assistant_of_variables(arguments.quota)?;
    let reach = match (config.listen.ip().is_loopback(), config.tls.is_some()) {
        (true, _) => Some(tr!(
            "Only this machine can reach it. For the network, add: --listen 0.0.0.0:{port}",
            port = Config::USUAL_PORT
        )),
        (false, false) => Some(tr!(
            "This is plain http, so others on the network could read cards and work on their way. For https, add --cert and --key."
        )),
        (false, true) => None,
    };
    let server = Server::start(config).map_err(|error| match error {
        StartError::Listen { .. } => {
            input(format!("{error} {}", tr!("Choose another address or port with --listen.")))
        }
        error => input(error),
    })?;
    let wait_for_interrupt = server.catch_interrupt().map_err(input)?;
    for url in server.urls() {
        output::print(&tr!("Serving at {url}", url))?;
    }
    let folder = arguments.data.folder();
    let classes = match server.store().classes()?.len() {
        0 => tr!(
            "There is no class in {folder} yet. Make one with: lifelab class new NAME",
            folder = folder.display()
        ),
        count => tr!(
            "There is {count} class in {folder}." | "There are {count} classes in {folder}.",
            count,
            folder = folder.display()
        ),
    };
    let assistant = match server.assistant() {
        Ok(assistant) => assistant.map(|it| it.summary()),
        Err(error) => Some(error.to_string()),
    };
    let notes = [
        Some(classes),
        assistant,
        reach,
        server.site().advice(),
        Some(tr!("Ctrl-C ends the server.")),
    ];
    notes.iter().flatten().for_each(|note| output::warn(note));
    wait_for_interrupt();
    Ok(())
}

fn assistant_of_variables(quota: Option<u32>) -> Result<Option<SharedAssistant>, CommandError> {
    let variables = Variables::read(|name| std::env::var(name).ok());
    let machine = Machine { variables, ..Machine::default() };
    match machine.server(&ClassSettings::default(), &Settings::default()) {
        Ok(server) => {
            let mut assistant = SharedAssistant::of(server);
            assistant.quota = quota.unwrap_or(assistant.quota);
            Ok(Some(assistant))
        }
        Err(AskError::NoServer) if quota.is_none() => Ok(None),
        Err(AskError::NoServer) => Err(input(tr!(
            "LIFELAB_AI_URL is not set. For a stored assistant, run: lifelab class assistant --quota N"
        ))),
        Err(error) => Err(input(error)),
    }
}

/// The port may be left out.
fn address(typed: &str) -> Result<SocketAddr, CommandError> {
    let alone = typed.parse::<IpAddr>().ok().map(|ip| (ip, Config::USUAL_PORT).into());
    // A name may stand for two addresses, and most devices try the older kind.
    let whole = || typed.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    alone.or_else(whole).ok_or_else(|| {
        input(tr!(
            "\"{typed}\" is no address and port. Write 127.0.0.1:8323 for this machine alone, or 0.0.0.0:8323 for the network.",
            typed
        ))
    })
}

fn tls(chain: &Path, key: &Path) -> Result<Tls, CommandError> {
    let read = |file| files::read(file, MAX_PEM_BYTES);
    Tls::from_pem((chain, &read(chain)?), (key, &read(key)?)).map_err(input)
}

fn input(reason: impl ToString) -> CommandError {
    CommandError::Input(reason.to_string())
}
