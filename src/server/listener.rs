//! Accepts connections, and speaks HTTP on each.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;

use super::connections::{Connection, Connections};
use super::guard::language_of;
use super::tls::Tls;
use crate::base::language;
use crate::tr;

/// A connection that sends no whole head for this long is closed.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);

/// The first byte of every connection with TLS.
const TLS_HANDSHAKE: u8 = 22;

/// The threads that handlers run on.
const MAX_HANDLERS: usize = 32;

/// Of a request's head, and of what is read of its body at a time.
const MAX_BUFFER_BYTES: usize = 64 << 10;

const MAX_CONNECTIONS: u64 = 8_192;

/// For the database, and whatever else the program has open.
const SPARE_FILES: u64 = 160;

/// How many connections the system has room for. Many allow a program only 256 or 1,024 files
/// until it asks for more.
pub(super) fn capacity() -> usize {
    let files = rlimit::increase_nofile_limit(2 * MAX_CONNECTIONS).unwrap_or(1_024);
    files.saturating_sub(SPARE_FILES).clamp(64, MAX_CONNECTIONS) as usize
}

/// It serves until the runtime is dropped. It gives the address that it has got.
pub(super) fn spawn(
    address: SocketAddr,
    router: Router,
    tls: Option<Tls>,
    connections: Arc<Connections>,
) -> io::Result<(SocketAddr, Runtime)> {
    let runtime =
        Builder::new_multi_thread().max_blocking_threads(MAX_HANDLERS).enable_all().build()?;
    let socket = runtime.block_on(async { listen(address) })?;
    let address = socket.local_addr()?;
    runtime.spawn(async move {
        loop {
            let Ok((stream, peer)) = socket.accept().await else {
                // Out of files, until a connection ends.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let connection = connections.add(peer.ip());
            let talk = greet(stream, connection.clone(), router.clone(), tls.clone());
            let connections = connections.clone();
            tokio::spawn(async move {
                tokio::select! { () = talk => {}, () = connection.closed() => {} }
                connections.remove(&connection);
            });
        }
    });
    Ok((address, runtime))
}

/// The usual backlog of 128 is too short for a class whose browsers all connect at once.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart gets its port back at once. On Windows, this would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(2_048)
}

async fn greet(stream: TcpStream, peer: Arc<Connection>, router: Router, tls: Option<Tls>) {
    stream.set_nodelay(true).ok();
    let Some(Tls(acceptor)) = tls else { return serve(stream, peer, router).await };
    let mut first = [0];
    let Ok(Ok(1)) = timeout(IDLE_TIMEOUT, stream.peek(&mut first)).await else { return };
    if first != [TLS_HANDSHAKE] {
        serve(stream, peer, Router::new().fallback(ask_for_https)).await;
    } else if let Ok(Ok(stream)) = timeout(IDLE_TIMEOUT, acceptor.accept(stream)).await {
        serve(stream, peer, router).await;
    }
}

/// For somebody who has typed the address without its start.
async fn ask_for_https(headers: HeaderMap) -> (StatusCode, String) {
    let advice = || tr!("Put https:// before this server's address.");
    (StatusCode::BAD_REQUEST, language::speaking(&language_of(&headers), advice))
}

async fn serve(stream: impl AsyncRead + AsyncWrite + Unpin, peer: Arc<Connection>, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(MAX_BUFFER_BYTES);
    // A broken connection concerns only the device at its other end.
    http.serve_connection(TokioIo::new(stream), service).await.ok();
}
