//! A request on a thread of its own.

use std::io::{ErrorKind, Read};
use std::net::IpAddr;
use std::sync::LazyLock;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::{Error, NoProxy, Request, Sink};

/// One for all requests, so that they share their connections.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
    config.user_agent("lifelab").tls_config(tls()).build().new_agent()
});

/// Once nobody waits for the reply, the thread hangs up at its next byte or time-out.
pub struct Connection;

impl Connection {
    pub fn open(request: Request, sink: impl Sink) -> Self {
        std::thread::spawn(move || send(&request, &sink));
        Self
    }
}

/// Makes the request on this thread.
pub fn send(request: &Request, sink: &impl Sink) {
    sink.close(converse(request, sink));
}

fn converse(request: &Request, sink: &impl Sink) -> Result<(), Error> {
    let timeout = Some(request.timeout);
    let config = AGENT.post(&request.url).config();
    let mut post = config
        .proxy(Proxy::try_from_env().filter(|_| !is_direct(request)))
        .timeout_resolve(timeout)
        .timeout_connect(timeout)
        .timeout_per_write(timeout)
        .timeout_per_read(timeout)
        .build();
    for (name, value) in &request.headers {
        post = post.header(*name, value);
    }
    let response = post.send(&request.body).map_err(|error| match error {
        ureq::Error::Timeout(_) => Error::TimedOut,
        ureq::Error::Protocol(_) => Error::NotHttp,
        ureq::Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => Error::CutOff,
        ureq::Error::Io(error) => Error::Unreachable(Some(error.to_string())),
        other => Error::Unreachable(Some(other.to_string())),
    })?;
    let retry_after = response.headers().get("retry-after").and_then(|it| it.to_str().ok());
    let mut is_wanted = sink.head(response.status().as_u16(), retry_after);
    let (mut reader, mut buffer) = (response.into_body().into_reader(), [0; 8192]);
    while is_wanted {
        is_wanted = match reader.read(&mut buffer).map_err(ureq::Error::from) {
            Ok(length) => length > 0 && sink.bytes(buffer.split_at(length).0),
            Err(ureq::Error::Timeout(_)) => return Err(Error::TimedOut),
            Err(_) => return Err(Error::CutOff),
        };
    }
    Ok(())
}

/// A school's proxy cannot reach these.
fn is_direct(request: &Request) -> bool {
    let address = request.url.parse::<ureq::http::Uri>().unwrap_or_default();
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    let (is_this_machine, is_local) = match host.parse() {
        Ok(IpAddr::V4(ip)) => (ip.is_loopback(), ip.is_private() || ip.is_link_local()),
        Ok(IpAddr::V6(ip)) => (ip.is_loopback(), ip.is_unique_local()),
        Err(_) => (host == "localhost", !host.contains('.') || host.ends_with(".local")),
    };
    is_this_machine || is_local && request.no_proxy == NoProxy::LocalNetwork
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
