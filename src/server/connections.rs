//! The open connections, by whose they are. Whoever has too many loses the one that was used
//! longest ago, so idle or stalled connections never keep a new one out.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use tokio::sync::Notify;

use super::secret::SecretHash;
use super::store::Member;
use crate::workspace::locked;

/// A browser opens six. The desktop app leaves a feed's connection open until it is answered.
const MAX_PER_STUDENT: usize = 64;
const MAX_PER_TEACHER: usize = 256;

/// Those on which no card has been shown. A whole school may share one address.
const MAX_PER_ADDRESS: usize = 1_024;

/// Whose limits a connection or a request counts towards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Payer {
    Member(Member),
    Address(IpAddr),
}

pub(super) struct Connections {
    most: usize,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    /// The one that was used last is at the back.
    by_payer: HashMap<Payer, VecDeque<Arc<Connection>>>,
    count: usize,
}

pub(super) struct Connection {
    pub address: IpAddr,
    /// The card or key that was last right on it, and whose that is.
    proof: Mutex<Option<(SecretHash, Member)>>,
    closing: Notify,
}

impl Connections {
    pub fn new(most: usize) -> Self {
        Self { most, open: Mutex::default() }
    }

    pub fn add(&self, address: IpAddr) -> Arc<Connection> {
        let connection =
            Arc::new(Connection { address, proof: None.into(), closing: Notify::new() });
        let mut open = locked(&self.open);
        open.insert(&connection);
        if open.count > self.most
            && let Some((&greediest, _)) = open.by_payer.iter().max_by_key(|(_, all)| all.len())
        {
            open.close_oldest(greediest);
        }
        connection
    }

    /// From now on it counts as this member's.
    pub fn assign(&self, connection: &Arc<Connection>, secret: SecretHash, member: Member) {
        let mut open = locked(&self.open);
        if open.remove(connection) {
            *locked(&connection.proof) = Some((secret, member));
            open.insert(connection);
        }
    }

    pub fn remove(&self, connection: &Arc<Connection>) {
        locked(&self.open).remove(connection);
    }
}

impl Open {
    fn insert(&mut self, connection: &Arc<Connection>) {
        let payer = connection.payer();
        let own = self.by_payer.entry(payer).or_default();
        own.push_back(connection.clone());
        self.count += 1;
        let most = match payer {
            Payer::Member(Member { student: Some(_), .. }) => MAX_PER_STUDENT,
            Payer::Member(_) => MAX_PER_TEACHER,
            Payer::Address(_) => MAX_PER_ADDRESS,
        };
        if own.len() > most {
            self.close_oldest(payer);
        }
    }

    /// Gives whether it was there.
    fn remove(&mut self, connection: &Arc<Connection>) -> bool {
        let payer = connection.payer();
        let Some(own) = self.by_payer.get_mut(&payer) else { return false };
        let Some(place) = own.iter().position(|it| Arc::ptr_eq(it, connection)) else {
            return false;
        };
        own.remove(place);
        self.count -= 1;
        if own.is_empty() {
            self.by_payer.remove(&payer);
        }
        true
    }

    fn close_oldest(&mut self, payer: Payer) {
        if let Some(oldest) = self.by_payer.get(&payer).and_then(VecDeque::front).cloned() {
            self.remove(&oldest);
            oldest.close();
        }
    }
}

impl Connection {
    pub fn has_proved(&self, secret: &SecretHash) -> bool {
        locked(&self.proof).is_some_and(|(proved, _)| proved == *secret)
    }

    pub fn close(&self) {
        self.closing.notify_one();
    }

    /// Ends when the connection is to be closed.
    pub async fn closed(&self) {
        self.closing.notified().await;
    }

    fn payer(&self) -> Payer {
        locked(&self.proof).map_or(Payer::Address(self.address), |(_, it)| Payer::Member(it))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_server_makes_room_at_the_cost_of_whoever_has_the_most() {
        let connections = Connections::new(4);
        let all = [1, 2, 2, 2, 3].map(|host| connections.add([127, 0, 0, host].into()));
        let is_open = all.map(|it| locked(&connections.open).remove(&it));
        assert_eq!(is_open, [true, false, true, true, true]);
        assert!(locked(&connections.open).by_payer.is_empty());
    }
}
