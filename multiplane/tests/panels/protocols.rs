use artnet_protocol::{ArtCommand, PortAddress};
use ddp_rs::packet::Packet;
use ddp_rs::protocol::{DataType, ID, PixelFormat};
use multiplane::screen::Screen;
use multiplane::screen::panel::{Panel, Settings};
use multiplane::{Color, Image};
use sacn::packet::{AcnRootLayerProtocol, DataPacketFramingLayer, E131RootLayerData};

use crate::listener::{Listener, linear, numbered, packets, show};

fn ddp(frame: &Image, settings: &Settings) -> Vec<Packet> {
    packets("ddp", frame, settings).iter().map(|packet| Packet::from_bytes(packet)).collect()
}

fn sacn(packet: &[u8]) -> DataPacketFramingLayer<'_> {
    match AcnRootLayerProtocol::parse(packet).unwrap().pdu.data {
        E131RootLayerData::DataPacket(data) => data,
        other => panic!("not data: {other:?}"),
    }
}

fn art_net(packet: &[u8]) -> artnet_protocol::Output {
    match ArtCommand::from_buffer(packet).unwrap() {
        ArtCommand::Output(output) => output,
        other => panic!("not data: {other:?}"),
    }
}

#[test]
fn s3_ddp_splits_after_480_pixels_and_pushes_last() {
    let outline = |width| -> Vec<_> {
        let headers = ddp(&numbered(width, 10).0, &linear()).into_iter().map(|packet| packet.header);
        headers.map(|header| (header.offset, header.length, header.packet_type.push)).collect()
    };
    assert_eq!(outline(48), [(0, 1440, true)]);
    assert_eq!(outline(60), [(0, 1440, false), (1440, 360, true)]);
}

#[test]
fn ddp_carries_the_very_frame() {
    let (frame, bytes) = numbered(64, 32);
    let mut shown = vec![0; bytes.len()];
    for Packet { header, data, .. } in ddp(&frame, &linear()) {
        assert_eq!((header.packet_type.version, header.id), (1, ID::Default));
        assert_eq!(header.pixel_config.data_type, DataType::RGB);
        assert_eq!(header.pixel_config.data_size, PixelFormat::Pixel8Bits);
        shown[header.offset as usize..][..header.length.into()].copy_from_slice(&data);
    }
    assert_eq!(shown, bytes);
}

#[test]
fn ddp_sends_one_red_pixel_as_wled_documents_it() {
    let red = Image::from_fn(1, 1, |_| Color::RED).unwrap();
    assert_eq!(packets("ddp", &red, &Settings::default()), [[0x41, 1, 0x0b, 1, 0, 0, 0, 0, 0, 3, 0xff, 0, 0]]);
}

#[test]
fn ddp_marks_a_white_channel_and_keeps_its_pixels_whole() {
    let sent = ddp(&numbered(361, 1).0, &Settings { color_order: "rgbw".parse().unwrap(), ..linear() });
    assert_eq!(sent.iter().map(|packet| packet.data.len()).collect::<Vec<_>>(), [1440, 4]);
    assert_eq!(sent[0].header.pixel_config.data_type, DataType::RGBW);
}

#[test]
fn s5_the_171st_pixel_starts_the_second_sacn_universe() {
    let (frame, bytes) = numbered(171, 1);
    let sent = packets("sacn", &frame, &linear());
    assert_eq!(sent.iter().map(|packet| sacn(packet).universe).collect::<Vec<_>>(), [1, 2]);
    // Slot 0 is the start code.
    assert_eq!(*sacn(&sent[1]).data.property_values, [&[0], &bytes[510..]].concat());
}

#[test]
fn sacn_carries_the_very_frame() {
    let (frame, bytes) = numbered(64, 32);
    for (universe_channels, universes) in [(None, 13), (Some(512), 12)] {
        let sent = packets("sacn", &frame, &Settings { universe: 300, universe_channels, ..linear() });
        let sent: Vec<_> = sent.iter().map(|packet| sacn(packet)).collect();
        assert!(sent.iter().map(|data| data.universe).eq(300..300 + universes));
        assert!(sent.iter().all(|data| data.priority == 100 && !data.preview_data && !data.stream_terminated));
        assert!(sent.iter().flat_map(|data| &data.data.property_values[1..]).eq(&bytes));
    }
}

#[test]
fn sacn_ends_each_universe_three_times_and_only_once() {
    let (listener, (frame, _)) = (Listener::new(), numbered(171, 1));
    let mut panel = Panel::open(&listener.address("sacn"), frame.size(), &linear()).unwrap();
    show(&mut panel, &frame);
    panel.finish().unwrap();
    drop(panel);
    let ends = |packet: &Vec<u8>| Some(sacn(packet)).filter(|data| data.stream_terminated).map(|data| data.universe);
    assert_eq!(listener.so_far().iter().filter_map(ends).collect::<Vec<_>>(), [1, 2, 1, 2, 1, 2]);
}

#[test]
fn art_net_carries_the_very_frame_padded_to_an_even_length() {
    let (frame, bytes) = numbered(19, 27);
    let sent = packets("artnet", &frame, &Settings { universe: 255, ..linear() });
    let mut shown: Vec<u8> = Vec::new();
    for (universe, output) in (255_u16..).zip(sent.iter().map(|packet| art_net(packet))) {
        assert_eq!(output.port_address, PortAddress::try_from(universe).unwrap());
        assert_eq!((output.version, usize::from(*output.length)), ([0, 14], output.data.as_ref().len()));
        shown.extend(output.data.as_ref());
    }
    assert_eq!(shown, [&bytes[..], &[0]].concat());
}

#[test]
fn sequence_numbers_count_up_and_skip_those_that_mean_none() {
    type Sequence = fn(&[u8]) -> u8;
    let protocols: [(&str, Sequence, _); 3] = [
        ("ddp", |packet| Packet::from_bytes(packet).header.sequence_number, 1..=15),
        ("sacn", |packet| sacn(packet).sequence_number, 0..=255),
        ("artnet", |packet| art_net(packet).sequence, 1..=255),
    ];
    for (scheme, sequence, numbers) in protocols {
        let (listener, (frame, _)) = (Listener::new(), numbered(2, 2));
        let mut panel = Panel::open(&listener.address(scheme), frame.size(), &linear()).unwrap();
        for expected in numbers.cycle().take(300) {
            show(&mut panel, &frame);
            assert_eq!(sequence(&listener.next()), expected, "{scheme}");
        }
    }
}

/// The header's words and the pixels of a binary PPM, by the format's own rules.
fn ppm(mut packet: &[u8]) -> (Vec<String>, &[u8]) {
    let mut words = Vec::new();
    while words.last().is_none_or(|word| word != "255") {
        let end = packet.iter().position(u8::is_ascii_whitespace).unwrap();
        words.push(String::from_utf8(packet[..end].to_vec()).unwrap());
        packet = &packet[end + 1..];
    }
    (words, packet)
}

#[test]
fn flaschen_taschen_takes_a_large_frame_as_bands_and_without_gamma() {
    let (frame, bytes) = numbered(256, 96);
    let sent = packets("ft", &frame, &Settings::default());
    let bands: Vec<_> = sent.iter().map(|packet| ppm(packet)).collect();
    let headers: Vec<_> = bands.iter().map(|(words, _)| words.join(" ")).collect();
    assert_eq!(headers, ["P6 256 85 #FT: 0 0 0 255", "P6 256 11 #FT: 0 85 0 255"]);
    assert!(bands.iter().flat_map(|(_, pixels)| *pixels).eq(&bytes));
}

#[test]
#[ignore = "needs ImageMagick"]
fn imagemagick_reads_a_flaschen_taschen_packet_as_the_very_frame() {
    let (frame, bytes) = numbered(45, 35);
    let file = tempfile::Builder::new().suffix(".ppm").tempfile().unwrap();
    std::fs::write(&file, &packets("ft", &frame, &Settings::default())[0]).unwrap();
    let decoded = std::process::Command::new("convert").arg(file.path()).args(["-depth", "8", "rgb:-"]).output();
    assert_eq!(decoded.unwrap().stdout, bytes);
}
