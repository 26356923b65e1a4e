//! The socket, and the thread that keeps a panel from timing out.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::packets::Encoder;
use super::{Address, PanelError, Protocol};

/// Receivers give up after 2.5 s. This fits twice in that, and leaves a rate of 1 fps alone.
const REPEAT_AFTER: Duration = Duration::from_millis(1100);
/// Packets for a host that is away can fill the socket's buffer, and must not hold up the run.
const LONGEST_SEND: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(super) struct Link(Arc<Mutex<Stream>>);

#[derive(Debug)]
struct Stream {
    /// Not connected: a connected socket fails one send for each that met a closed port.
    socket: UdpSocket,
    to: SocketAddr,
    encoder: Encoder,
    channels: Vec<u8>,
    /// `None` before the first frame and after the end.
    last_sent: Option<Instant>,
    outage: Option<io::ErrorKind>,
}

impl Link {
    pub fn open(address: &Address, encoder: Encoder) -> Result<Self, PanelError> {
        let open = || {
            let to = address.resolve()?;
            let socket = UdpSocket::bind((local_address_for(to.ip()), 0))?;
            socket.set_write_timeout(Some(LONGEST_SEND))?;
            if address.protocol == Protocol::ArtNet && to.is_ipv4() {
                // Art-Net rigs are often known only by their subnet's address.
                socket.set_broadcast(true)?;
            }
            let channels = vec![0; encoder.channels()];
            let stream = Arc::new(Mutex::new(Stream { socket, to, encoder, channels, last_sent: None, outage: None }));
            let watched = Arc::downgrade(&stream);
            thread::Builder::new().name("panel".into()).spawn(move || repeat_when_idle(&watched))?;
            Ok(Self(stream))
        };
        open().map_err(|cause| PanelError::Network { host: address.host.clone(), cause })
    }

    /// Sends the frame whose channel values `fill` writes.
    pub fn send(&self, fill: impl FnOnce(&mut [u8])) {
        let mut stream = lock(&self.0);
        fill(&mut stream.channels);
        stream.send();
    }

    pub fn outage(&self) -> Option<io::ErrorKind> {
        lock(&self.0).outage
    }

    pub fn end(&self) {
        let Stream { socket, to, encoder, channels, last_sent, outage } = &mut *lock(&self.0);
        if last_sent.take().is_some() {
            *outage = encoder.end(channels, |packet| socket.send_to(packet, *to)).err().map(|error| error.kind());
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.end();
    }
}

impl Stream {
    fn send(&mut self) {
        let sent = self.encoder.frame(&self.channels, |packet| self.socket.send_to(packet, self.to));
        self.outage = sent.err().map(|error| error.kind());
        self.last_sent = Some(Instant::now());
    }

    /// Returns the time until it is next due.
    fn repeat_if_due(&mut self) -> Duration {
        let Some(last_sent) = self.last_sent else { return REPEAT_AFTER };
        REPEAT_AFTER.checked_sub(last_sent.elapsed()).unwrap_or_else(|| {
            self.send();
            REPEAT_AFTER
        })
    }
}

fn repeat_when_idle(stream: &Weak<Mutex<Stream>>) {
    while let Some(wait) = stream.upgrade().map(|stream| lock(&stream).repeat_if_due()) {
        thread::sleep(wait);
    }
}

/// A sender to this machine opens no port to the network.
fn local_address_for(remote: IpAddr) -> IpAddr {
    match (remote, remote.is_loopback()) {
        (IpAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
        (IpAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
        (IpAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
        (IpAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn lock(stream: &Mutex<Stream>) -> MutexGuard<'_, Stream> {
    stream.lock().unwrap_or_else(PoisonError::into_inner)
}
