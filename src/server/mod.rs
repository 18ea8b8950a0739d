//! The class server. It answers the calls of [`crate::remote::api`], serves the site, and keeps the
//! classes in SQLite.

mod assistant;
mod body;
mod budget;
mod cards;
mod connections;
mod door;
mod export;
mod guard;
mod handlers;
mod listener;
mod matches;
mod presence;
mod routes;
mod secret;
mod signals;
mod site;
mod state;
pub mod store;
mod throttle;
mod tls;

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::Request;
use tokio::runtime::Runtime;

pub use assistant::AssistantFile;
pub use cards::sheet_of_cards;
pub use export::{Exported, export};
pub use matches::MatchLimits;
pub use routes::{Access, RouteInfo};
pub use secret::write_private;
pub use site::{Site, SiteError};
pub use tls::{Tls, TlsError};

use self::connections::Connections;
use self::routes::Routes;
use self::state::State;
use self::store::{ClassId, Store, StoreError};
use crate::assistant::SharedAssistant;
use crate::tr;

pub struct Config {
    /// The folder of the database.
    pub data: PathBuf,
    pub listen: SocketAddr,
    pub site: Site,
    pub tls: Option<Tls>,
    /// It takes the place of the one in the [`AssistantFile`].
    pub assistant: Option<SharedAssistant>,
}

/// It serves on threads of its own until it is dropped.
pub struct Server {
    address: SocketAddr,
    scheme: &'static str,
    routes: Vec<RouteInfo>,
    site: Arc<Site>,
    state: Arc<State>,
    runtime: Runtime,
    /// It comes last, so that it is held until the handlers have ended.
    _lock: DataLock,
}

/// Two servers on one database would not hear of each other's saves.
struct DataLock(File);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}", tr!("Another lifelab serves the classes in {folder} already. Use that one, or end it first.", folder = .0.display()))]
    AlreadyServed(PathBuf),
    #[error("{}", tr!("The server cannot listen at {address}: {reason}.", address, reason))]
    Listen { address: SocketAddr, reason: io::Error },
}

impl Config {
    pub const USUAL_PORT: u16 = 8323;

    /// On loopback, at any free port, with the site that the program carries.
    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            site: Site::built_in(),
            tls: None,
            assistant: None,
        }
    }
}

impl Server {
    pub fn start(config: Config) -> Result<Self, StartError> {
        let Config { data, listen, site, tls, assistant } = config;
        let (store, _lock) = (Store::open(&data)?, DataLock::take(&data)?);
        let state = Arc::new(State::new(store, AssistantFile::in_folder(&data), assistant));
        let (site, connections) =
            (Arc::new(site), Arc::new(Connections::new(listener::capacity())));
        let mut routes = Routes::new(state.clone(), connections.clone());
        handlers::add_all(&mut routes);
        let ((router, routes), files) = (routes.finish(), site.clone());
        let router = router.fallback(|request: Request| async move { files.answer(request).await });
        let scheme = if tls.is_some() { "https" } else { "http" };
        let (address, runtime) = listener::spawn(listen, router, tls, connections)
            .map_err(|reason| StartError::Listen { address: listen, reason })?;
        Ok(Self { address, scheme, routes, site, state, runtime, _lock })
    }

    /// Gives a function that waits for Ctrl-C, or for the system's request to end. From now on,
    /// neither ends the program by itself.
    pub fn catch_interrupt(&self) -> io::Result<impl FnOnce()> {
        let _context = self.runtime.enter();
        #[cfg(unix)]
        let (mut interrupt, mut terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
        Ok(move || {
            self.runtime.block_on(async {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
            });
        })
    }

    /// Where this machine reaches it.
    pub fn local_url(&self) -> String {
        url_of(self.scheme, on_this_machine(self.address))
    }

    /// Where other devices may reach it, the likeliest first. On loopback there is only one.
    pub fn urls(&self) -> Vec<String> {
        addresses(self.address).into_iter().map(|address| url_of(self.scheme, address)).collect()
    }

    /// The one that it offers to all its classes.
    pub fn assistant(&self) -> Result<Option<SharedAssistant>, StoreError> {
        self.state.assistant()
    }

    /// It holds for later runs too. `None` ends the offer, and deletes the key.
    pub fn share_assistant(&self, assistant: Option<&SharedAssistant>) -> Result<(), StoreError> {
        self.state.assistant_file.write(assistant)?;
        self.store().classes()?.iter().try_for_each(|class| self.state.notify_class(class.id))
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn store(&self) -> &Store {
        &self.state.store
    }

    /// Of all its classes.
    pub fn students_online(&self) -> usize {
        let (presences, now) =
            (crate::workspace::locked(&self.state.presences), std::time::Instant::now());
        presences.values().filter(|presence| presence.is_online(now)).count()
    }

    /// A teacher's key for the window that has started the server. It ends with the server.
    pub fn temporary_key(&self, class: ClassId) -> String {
        self.state.temporary_key(class)
    }

    /// For the matches that begin from now on.
    pub fn limit_matches(&self, limits: MatchLimits) {
        self.state.matches.set_limits(limits);
    }

    pub fn routes(&self) -> &[RouteInfo] {
        &self.routes
    }
}

/// Where other devices would most likely reach a server on this machine at the usual port.
pub fn usual_url() -> String {
    url_of("http", addresses((Ipv4Addr::UNSPECIFIED, Config::USUAL_PORT).into())[0])
}

fn url_of(scheme: &str, address: SocketAddr) -> String {
    format!("{scheme}://{address}")
}

fn on_this_machine(listen: SocketAddr) -> SocketAddr {
    match listen {
        _ if !listen.ip().is_unspecified() => listen,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, listen.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, listen.port()).into(),
    }
}

/// There is at least one.
fn addresses(listen: SocketAddr) -> Vec<SocketAddr> {
    if !listen.ip().is_unspecified() {
        return vec![listen];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| it.ip().is_ipv4() && !it.is_loopback());
    interfaces.sort_by_key(|it| (!it.is_oper_up(), it.is_link_local(), is_virtual(&it.name)));
    let found: Vec<_> = interfaces.iter().map(|it| (it.ip(), listen.port()).into()).collect();
    if found.is_empty() { vec![on_this_machine(listen)] } else { found }
}

/// Whether an interface leads to containers, virtual machines or a VPN, and so to no classroom.
fn is_virtual(interface: &str) -> bool {
    let starts = "docker br- bridge veth virbr virtualbox vbox vmnet vmware tun utun wg tailscale";
    starts.split(' ').any(|start| interface.to_lowercase().starts_with(start))
}

impl DataLock {
    fn take(folder: &Path) -> Result<Self, StartError> {
        let broken = |error: io::Error| StoreError::Broken(error.to_string()).into();
        let file = File::create(folder.join("server.lock")).map_err(broken)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(StartError::AlreadyServed(folder.to_owned())),
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                Err(broken(error))
            }
            _ => Ok(Self(file)),
        }
    }
}

impl Drop for DataLock {
    /// Closing is not enough while a child process that is just starting shares the file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
