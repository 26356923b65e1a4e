//! A frame's channel values, cut into the packets of each protocol.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::{PanelError, Protocol, Settings};
use crate::Size;

/// 480 RGB or 360 RGBW pixels: WLED wants whole pixels in a packet.
const DDP_CHANNELS: usize = 1440;
const DMX_CHANNELS: usize = 512;
/// What a UDP datagram holds, less the longest PPM header.
const PPM_CHANNELS: usize = 65_507 - 64;

#[derive(Debug)]
pub(super) struct Encoder {
    protocol: Protocol,
    size: Size,
    channels_per_led: usize,
    channels_per_packet: usize,
    first_universe: u16,
    /// What sACN knows this source by.
    source_id: u128,
    frames_sent: u64,
    packets_sent: u64,
    packet: Vec<u8>,
}

/// One packet's share of a frame.
#[derive(Clone, Copy)]
struct Part<'a> {
    number: usize,
    channels: &'a [u8],
    is_last: bool,
    ends_stream: bool,
}

impl Encoder {
    pub fn new(protocol: Protocol, size: Size, settings: &Settings) -> Result<Self, PanelError> {
        let channels_per_led = settings.color_order.channels();
        let channels_per_packet = match protocol {
            Protocol::Ddp => DDP_CHANNELS,
            Protocol::Sacn => channels_per_universe(size, settings, 1..=63_999)?,
            Protocol::ArtNet => channels_per_universe(size, settings, 0..=32_767)?,
            Protocol::FlaschenTaschen => {
                let row = size.width as usize * 3;
                PanelError::unless(channels_per_led == 3, "Flaschen-Taschen has no white channel")?;
                PanelError::unless(row <= PPM_CHANNELS, "a row is too long for a Flaschen-Taschen packet")?;
                PPM_CHANNELS / row * row
            }
        };
        Ok(Self {
            protocol,
            size,
            channels_per_led,
            channels_per_packet,
            first_universe: settings.universe,
            source_id: random_uuid(),
            frames_sent: 0,
            packets_sent: 0,
            packet: Vec::new(),
        })
    }

    /// The channels in a frame.
    pub fn channels(&self) -> usize {
        self.size.area() as usize * self.channels_per_led
    }

    /// Hands each packet of a frame to `send`, until that fails.
    pub fn frame(&mut self, channels: &[u8], send: impl FnMut(&[u8]) -> io::Result<usize>) -> io::Result<()> {
        self.encode(channels, false, send)
    }

    /// Hands `send` what ends a stream: for sACN, three marked frames.
    pub fn end(&mut self, channels: &[u8], mut send: impl FnMut(&[u8]) -> io::Result<usize>) -> io::Result<()> {
        let repeats = if self.protocol == Protocol::Sacn { 3 } else { 0 };
        (0..repeats).try_for_each(|_| self.encode(channels, true, &mut send))
    }

    fn encode(
        &mut self,
        channels: &[u8],
        ends_stream: bool,
        mut send: impl FnMut(&[u8]) -> io::Result<usize>,
    ) -> io::Result<()> {
        let parts = channels.chunks(self.channels_per_packet);
        let last = parts.len() - 1;
        let sent = parts.enumerate().try_for_each(|(number, channels)| {
            let part = Part { number, channels, is_last: number == last, ends_stream };
            self.packet.clear();
            match self.protocol {
                Protocol::Ddp => self.ddp(part),
                Protocol::Sacn => self.sacn(part),
                Protocol::ArtNet => self.art_net(part),
                Protocol::FlaschenTaschen => self.ppm(part)?,
            }
            send(&self.packet).map(|_| self.packets_sent += 1)
        });
        self.frames_sent += 1;
        sent
    }

    fn ddp(&mut self, part: Part) {
        const VERSION_1: u8 = 0x40;
        const PUSH: u8 = 0x01;
        const DISPLAY: u8 = 1;
        let flags = if part.is_last { VERSION_1 | PUSH } else { VERSION_1 };
        let sequence = (self.packets_sent % 15) as u8 + 1;
        let data_type = if self.channels_per_led == 4 { 0x1b } else { 0x0b };
        self.packet.extend([flags, sequence, data_type, DISPLAY]);
        self.packet.extend(((part.number * self.channels_per_packet) as u32).to_be_bytes());
        self.packet.extend((part.channels.len() as u16).to_be_bytes());
        self.packet.extend(part.channels);
    }

    fn sacn(&mut self, part: Part) {
        const HEADER: usize = 126;
        const PRIORITY: u8 = 100;
        const NO_SYNC: [u8; 2] = [0, 0];
        const TERMINATED: u8 = 0x40;
        // Each of the three layers starts with its length, to the packet's end, and its type.
        let start_layer = |packet: &mut Vec<u8>, vector: &[u8]| {
            packet.extend((0x7000 | (HEADER + part.channels.len() - packet.len()) as u16).to_be_bytes());
            packet.extend(vector);
        };
        let (universe, packet) = (self.universe(part), &mut self.packet);
        packet.extend(b"\0\x10\0\0ASC-E1.17\0\0\0");
        start_layer(packet, &[0, 0, 0, 4]);
        packet.extend(self.source_id.to_be_bytes());

        start_layer(packet, &[0, 0, 0, 2]);
        packet.extend(b"Multiplane".iter().chain(&[0; 64]).take(64));
        packet.push(PRIORITY);
        packet.extend(NO_SYNC);
        packet.extend([self.frames_sent as u8, if part.ends_stream { TERMINATED } else { 0 }]);
        packet.extend(universe.to_be_bytes());

        // One-byte values at every address from 0, the first being DMX's start code.
        start_layer(packet, &[2]);
        packet.extend([0xa1, 0, 0, 0, 1]);
        packet.extend((part.channels.len() as u16 + 1).to_be_bytes());
        packet.push(0);
        packet.extend(part.channels);
    }

    fn art_net(&mut self, part: Part) {
        const OP_DMX: u16 = 0x5000;
        const VERSION: u16 = 14;
        let (universe, length) = (self.universe(part), part.channels.len().next_multiple_of(2));
        self.packet.extend(b"Art-Net\0");
        self.packet.extend(OP_DMX.to_le_bytes());
        self.packet.extend(VERSION.to_be_bytes());
        self.packet.extend([(self.frames_sent % 255) as u8 + 1, 0]);
        self.packet.extend(universe.to_le_bytes());
        self.packet.extend((length as u16).to_be_bytes());
        self.packet.extend(part.channels);
        self.packet.extend((length > part.channels.len()).then_some(0));
    }

    /// A band of rows, with its place on the bottom layer.
    fn ppm(&mut self, part: Part) -> io::Result<()> {
        let width = self.size.width as usize;
        let (top, height) = (part.number * self.channels_per_packet / 3 / width, part.channels.len() / 3 / width);
        write!(self.packet, "P6\n{width} {height}\n#FT: 0 {top} 0\n255\n")?;
        self.packet.write_all(part.channels)
    }

    fn universe(&self, part: Part) -> u16 {
        self.first_universe + part.number as u16
    }
}

fn channels_per_universe(size: Size, settings: &Settings, valid: RangeInclusive<usize>) -> Result<usize, PanelError> {
    let per_led = settings.color_order.channels();
    let channels = settings.universe_channels.map_or(DMX_CHANNELS / per_led * per_led, usize::from);
    PanelError::unless((1..=DMX_CHANNELS).contains(&channels), "a universe has 1 to 512 channels")?;
    let first = usize::from(settings.universe);
    let last = first + (size.area() as usize * per_led - 1) / channels;
    PanelError::unless(
        valid.contains(&first) && valid.contains(&last),
        format_args!(
            "{size} LEDs need universes {first} to {last}, but there are {} to {}",
            valid.start(),
            valid.end()
        ),
    )?;
    Ok(channels)
}

/// Two sources with one id would be taken for one.
fn random_uuid() -> u128 {
    const VERSION_4: u128 = 0x4 << 76 | 0b10 << 62;
    const VERSION_BITS: u128 = 0xf << 76 | 0b11 << 62;
    let half = || u128::from(RandomState::new().hash_one(0));
    (half() << 64 | half()) & !VERSION_BITS | VERSION_4
}
