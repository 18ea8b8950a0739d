//! Accepts connections, and speaks HTTP on each.

use std::io;
use std::net::SocketAddr;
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
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;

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

/// It serves until the runtime is dropped.
pub(super) fn spawn(
    socket: std::net::TcpListener,
    router: Router,
    tls: Option<Tls>,
) -> io::Result<Runtime> {
    // Each device holds two connections, and many systems allow a program only 256 or 1,024 files.
    rlimit::increase_nofile_limit(16_384).ok();
    socket.set_nonblocking(true)?;
    let runtime =
        Builder::new_multi_thread().max_blocking_threads(MAX_HANDLERS).enable_all().build()?;
    let socket = runtime.block_on(async { TcpListener::from_std(socket) })?;
    runtime.spawn(async move {
        loop {
            match socket.accept().await {
                Ok((stream, peer)) => {
                    drop(tokio::spawn(greet(stream, peer, router.clone(), tls.clone())))
                }
                // Out of files, until a connection ends.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    });
    Ok(runtime)
}

async fn greet(stream: TcpStream, peer: SocketAddr, router: Router, tls: Option<Tls>) {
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

async fn serve(stream: impl AsyncRead + AsyncWrite + Unpin, peer: SocketAddr, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.ip());
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT);
    // A broken connection concerns only the device at its other end.
    http.serve_connection(TokioIo::new(stream), service).await.ok();
}
