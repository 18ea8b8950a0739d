//! The class server. It answers the calls of [`crate::remote::api`], and keeps the classes in SQLite.

mod cards;
mod door;
mod guard;
mod handlers;
mod listener;
mod presence;
mod routes;
mod secret;
mod signals;
mod state;
pub mod store;
mod throttle;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use tokio::runtime::Runtime;

pub use cards::sheet_of_cards;
pub use routes::{Access, RouteInfo};

use self::routes::Routes;
use self::state::State;
use self::store::{ClassId, Store, StoreError};
use crate::tr;

pub struct Config {
    /// The folder of the database.
    pub data: PathBuf,
    pub listen: SocketAddr,
}

/// It serves on threads of its own until it is dropped.
pub struct Server {
    address: SocketAddr,
    routes: Vec<RouteInfo>,
    state: Arc<State>,
    _runtime: Runtime,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}", tr!("The server cannot listen at {address}: {reason}.", address, reason))]
    Listen { address: SocketAddr, reason: std::io::Error },
}

impl Config {
    pub const USUAL_PORT: u16 = 8323;

    /// On loopback, at any free port.
    pub fn new(data: PathBuf) -> Self {
        Self { data, listen: ([127, 0, 0, 1], 0).into() }
    }
}

impl Server {
    pub fn start(config: Config) -> Result<Self, StartError> {
        let state = Arc::new(State::new(Store::open(&config.data)?));
        let mut routes = Routes::new(state.clone());
        handlers::add_all(&mut routes);
        let (router, routes) = routes.finish();
        let listen = || {
            let socket = TcpListener::bind(config.listen)?;
            Ok((socket.local_addr()?, listener::spawn(socket, router)?))
        };
        let (address, _runtime) =
            listen().map_err(|reason| StartError::Listen { address: config.listen, reason })?;
        Ok(Self { address, routes, state, _runtime })
    }

    /// Where this machine reaches it.
    pub fn local_url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip([127, 0, 0, 1].into());
        }
        format!("http://{address}")
    }

    /// Where other devices may reach it, the likeliest first. On loopback there is only one.
    pub fn urls(&self) -> Vec<String> {
        let is_everywhere = self.address.ip().is_unspecified();
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|it| is_everywhere && it.ip().is_ipv4() && !it.is_loopback());
        interfaces.sort_by_key(|it| (!it.is_oper_up(), it.is_link_local()));
        let url = |it: &if_addrs::Interface| format!("http://{}:{}", it.ip(), self.address.port());
        if interfaces.is_empty() {
            vec![self.local_url()]
        } else {
            interfaces.iter().map(url).collect()
        }
    }

    pub fn store(&self) -> &Store {
        &self.state.store
    }

    /// A teacher's key for the window that has started the server. It ends with the server.
    pub fn temporary_key(&self, class: ClassId) -> String {
        self.state.temporary_key(class)
    }

    pub fn routes(&self) -> &[RouteInfo] {
        &self.routes
    }
}
