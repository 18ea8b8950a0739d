//! A request on a thread of its own.

use std::io::{ErrorKind, Read};
use std::net::IpAddr;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error, Proxy};

use super::Server;
use super::error::ServerError;
use super::exchange::Inbox;

/// Once nobody waits for the reply, the thread hangs up at its next byte or time-out.
pub(super) struct Connection;

impl Connection {
    pub fn open(server: &Server, body: String, inbox: Inbox) -> Self {
        let server = server.clone();
        std::thread::spawn(move || inbox.close(converse(&server, &body, &inbox)));
        Self
    }
}

fn converse(server: &Server, body: &str, inbox: &Inbox) -> Result<(), ServerError> {
    let mut request = agent(server).post(server.endpoint());
    for (name, value) in server.headers() {
        request = request.header(name, value);
    }
    let response = request.send(body).map_err(|error| match error {
        Error::Timeout(_) => ServerError::TimedOut,
        Error::Protocol(_) => ServerError::NotChat,
        Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => ServerError::CutOff,
        Error::Io(error) => ServerError::Unreachable(error.to_string()),
        other => ServerError::Unreachable(other.to_string()),
    })?;
    let retry_after = response.headers().get("retry-after").and_then(|it| it.to_str().ok());
    let mut is_wanted = inbox.head(response.status().as_u16(), retry_after);
    let (mut reader, mut buffer) = (response.into_body().into_reader(), [0; 8192]);
    while is_wanted {
        is_wanted = match reader.read(&mut buffer).map_err(Error::from) {
            Ok(length) => length > 0 && inbox.bytes(buffer.split_at(length).0),
            Err(Error::Timeout(_)) => return Err(ServerError::TimedOut),
            Err(_) => return Err(ServerError::CutOff),
        };
    }
    Ok(())
}

fn agent(server: &Server) -> Agent {
    let timeout = Some(server.timeout);
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent("lifelab")
        .proxy(Proxy::try_from_env().filter(|_| !is_this_machine(server)))
        .tls_config(tls())
        .timeout_resolve(timeout)
        .timeout_connect(timeout)
        .timeout_per_write(timeout)
        .timeout_per_read(timeout);
    config.build().new_agent()
}

/// A school's proxy cannot reach it.
fn is_this_machine(server: &Server) -> bool {
    let address = server.url.parse::<ureq::http::Uri>().unwrap_or_default();
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// It trusts the system's certificates, which include those that a school has added.
#[cfg_attr(
    target_os = "linux",
    expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is far lighter to build"
    )
)]
fn tls() -> TlsConfig {
    let config = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[cfg(target_os = "linux")]
    let config =
        config.unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    #[cfg(not(target_os = "linux"))]
    let config = config.provider(ureq::tls::TlsProvider::NativeTls);
    config.build()
}
