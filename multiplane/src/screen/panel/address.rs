//! Where a panel is, and what it speaks.

use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::{fmt, io};

use super::PanelError;

/// A way to send frames over UDP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Distributed Display Protocol, as WLED takes it: `ddp://`.
    Ddp,
    /// Streaming ACN, E1.31: `sacn://` or `e131://`.
    Sacn,
    /// Art-Net: `artnet://`.
    ArtNet,
    /// Flaschen-Taschen, which serves HUB75 panels from a Raspberry Pi: `ft://`.
    FlaschenTaschen,
}

impl Protocol {
    /// The port that its receivers listen on.
    pub const fn port(self) -> u16 {
        match self {
            Self::Ddp => 4048,
            Self::Sacn => 5568,
            Self::ArtNet => 6454,
            Self::FlaschenTaschen => 1337,
        }
    }

    /// The gamma that its receivers leave to the sender: 2.2, but 1 for Flaschen-Taschen, which
    /// takes a picture and not channel values.
    pub const fn gamma(self) -> f64 {
        match self {
            Self::Ddp | Self::Sacn | Self::ArtNet => 2.2,
            Self::FlaschenTaschen => 1.0,
        }
    }
}

/// A panel's address. It parses from `ddp://HOST[:PORT]`, and likewise with `sacn`, `artnet` or `ft`.
///
/// ```
/// use multiplane::screen::panel::Address;
///
/// let address: Address = "sacn://sign.local".parse()?;
/// assert_eq!((address.host.as_str(), address.port), ("sign.local", 5568));
/// # Ok::<(), multiplane::screen::panel::PanelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// What the panel speaks.
    pub protocol: Protocol,
    /// A name, or an IPv4 or IPv6 address.
    pub host: String,
    /// The UDP port.
    pub port: u16,
}

impl Address {
    /// IPv4 comes first, since few controllers listen on anything else.
    pub(super) fn resolve(&self) -> io::Result<SocketAddr> {
        let found = (self.host.as_str(), self.port).to_socket_addrs()?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::Error::other("the name has no address"))
    }
}

impl FromStr for Address {
    type Err = PanelError;

    fn from_str(text: &str) -> Result<Self, PanelError> {
        let expected = |what: &str| PanelError::Setting(format!("expected {what}, as in ddp://wled.local:4048"));
        let (scheme, rest) = text.split_once("://").unwrap_or_default();
        let protocol = match scheme.to_ascii_lowercase().as_str() {
            "ddp" => Protocol::Ddp,
            "sacn" | "e131" => Protocol::Sacn,
            "artnet" => Protocol::ArtNet,
            "ft" => Protocol::FlaschenTaschen,
            _ => return Err(expected("ddp://, sacn://, artnet:// or ft:// and a host")),
        };
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok().filter(|&port| port != 0)),
            None => (rest, Some(protocol.port())),
        };
        let is_name = |host: &&str| !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(bracketed) => bracketed.parse::<Ipv6Addr>().is_ok().then_some(bracketed),
            None => Some(host).filter(is_name),
        };
        Ok(Self {
            protocol,
            host: host.ok_or_else(|| expected("a host's name, an IPv4 address or an [IPv6] address"))?.to_owned(),
            port: port.ok_or_else(|| expected("a port from 1 to 65535"))?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { protocol, host, port } = self;
        let scheme = match protocol {
            Protocol::Ddp => "ddp",
            Protocol::Sacn => "sacn",
            Protocol::ArtNet => "artnet",
            Protocol::FlaschenTaschen => "ft",
        };
        if host.contains(':') { write!(f, "{scheme}://[{host}]:{port}") } else { write!(f, "{scheme}://{host}:{port}") }
    }
}
