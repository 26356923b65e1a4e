//! A stand-in for a panel.

use std::net::UdpSocket;
use std::time::Duration;

use multiplane::screen::Screen;
use multiplane::screen::panel::{Address, Panel, Settings};
use multiplane::{Color, Image};

pub struct Listener(UdpSocket);

impl Listener {
    pub fn new() -> Self {
        Self::on_port(0)
    }

    pub fn on_port(port: u16) -> Self {
        let socket = UdpSocket::bind(("127.0.0.1", port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self(socket)
    }

    pub fn address(&self, scheme: &str) -> Address {
        format!("{scheme}://{}", self.0.local_addr().unwrap()).parse().unwrap()
    }

    pub fn next(&self) -> Vec<u8> {
        let mut packet = vec![0; 1 << 16];
        let length = self.0.recv(&mut packet).expect("a packet");
        packet.truncate(length);
        packet
    }

    /// Every packet that was sent before now: a mark sent to itself arrives after them.
    pub fn so_far(&self) -> Vec<Vec<u8>> {
        self.0.send_to(b"mark", self.0.local_addr().unwrap()).unwrap();
        std::iter::repeat_with(|| self.next()).take_while(|packet| packet != b"mark").collect()
    }
}

pub fn show(panel: &mut Panel, frame: &Image) {
    assert!(panel.show(frame.view()).unwrap().is_continue());
}

/// The packets of one frame.
pub fn packets(scheme: &str, frame: &Image, settings: &Settings) -> Vec<Vec<u8>> {
    let listener = Listener::new();
    let mut panel = Panel::open(&listener.address(scheme), frame.size(), settings).unwrap();
    show(&mut panel, frame);
    listener.so_far()
}

/// The channel values of a frame that fits one DDP packet.
pub fn channels(frame: &Image, settings: &Settings) -> Vec<u8> {
    ddp_rs::packet::Packet::from_bytes(&packets("ddp", frame, settings)[0]).data
}

/// Settings that send colours as they are.
pub fn linear() -> Settings {
    Settings { gamma: Some(1.0), ..Settings::default() }
}

/// A frame whose pixels all differ, and its bytes.
pub fn numbered(width: u32, height: u32) -> (Image, Vec<u8>) {
    let rgb = |number: u32| [number as u8, (number >> 8) as u8, (number * 7 + 3) as u8];
    let color = |[r, g, b]: [u8; 3]| Color::rgb(r, g, b);
    let image = Image::from_fn(width, height, |at| color(rgb(at.y as u32 * width + at.x as u32))).unwrap();
    (image, (0..width * height).flat_map(rgb).collect())
}
