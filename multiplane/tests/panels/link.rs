use multiplane::Rate;
use multiplane::screen::panel::{Address, Panel, PanelError, Protocol, Settings};
use multiplane::screen::{Playback, Screen};

use crate::listener::{Listener, linear, numbered, show};

#[test]
fn s6_a_still_picture_is_sent_every_frame() {
    let (listener, (frame, bytes)) = (Listener::new(), numbered(4, 4));
    let mut panel = Panel::open(&listener.address("ddp"), frame.size(), &linear()).unwrap();
    let playback = Playback::new(frame.size(), Rate::per_second(4)).frames(3);
    playback.play(&mut panel, |canvas, _| canvas.blit(&frame, (0, 0))).unwrap();
    let sent = listener.so_far();
    assert!(sent.len() > 1 && sent.iter().all(|packet| packet[10..] == bytes), "{sent:?}");
}

#[test]
fn s6_the_last_frame_is_repeated_when_no_more_come() {
    let (listener, (frame, bytes)) = (Listener::new(), numbered(4, 4));
    let mut panel = Panel::open(&listener.address("ddp"), frame.size(), &linear()).unwrap();
    show(&mut panel, &frame);
    assert_eq!([&listener.next()[10..], &listener.next()[10..]], [&bytes, &bytes]);
}

#[test]
fn a_panel_that_goes_away_and_comes_back_gets_the_next_frame_whole() {
    let (listener, (frame, bytes)) = (Listener::new(), numbered(64, 16));
    let address = listener.address("ddp");
    let mut panel = Panel::open(&address, frame.size(), &linear()).unwrap();
    drop(listener);
    (0..3).for_each(|_| show(&mut panel, &frame));
    let listener = Listener::on_port(address.port);
    show(&mut panel, &frame);
    assert!(listener.so_far()[..3].iter().flat_map(|packet| &packet[10..]).eq(&bytes));
    assert_eq!(panel.outage(), None);
}

#[test]
fn nothing_is_sent_before_the_first_frame() {
    let listener = Listener::new();
    Panel::open(&listener.address("sacn"), (8, 8), &linear()).unwrap().finish().unwrap();
    assert_eq!(listener.so_far().len(), 0);
}

#[test]
fn a_host_that_does_not_resolve_is_an_error_at_the_start() {
    // No name has a NUL, so this fails without a question to any name server.
    let address = Address { protocol: Protocol::Ddp, host: "no\0where".into(), port: 4048 };
    assert!(matches!(Panel::open(&address, (8, 8), &linear()), Err(PanelError::Network { .. })));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let listener = Listener::new();
    let refusals = [
        ("sacn", Settings { universe: 0, ..linear() }, "64x32 LEDs need universes 0 to 12, but there are 1 to 63999"),
        ("artnet", Settings { universe: 32_760, ..linear() }, "universes 32760 to 32772"),
        ("sacn", Settings { universe_channels: Some(513), ..linear() }, "1 to 512 channels"),
        ("ft", Settings { color_order: "rgbw".parse().unwrap(), ..linear() }, "no white channel"),
        ("ddp", Settings { gamma: Some(f64::NAN), ..linear() }, "gamma"),
        ("ddp", Settings { brightness: 50.0, ..linear() }, "brightness"),
    ];
    for (scheme, settings, cause) in refusals {
        let error = Panel::open(&listener.address(scheme), (64, 32), &settings).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut panel = Panel::open(&listener.address("ddp"), (8, 8), &linear()).unwrap();
    assert!(panel.show(numbered(4, 4).0.view()).is_err());
}

#[test]
fn addresses_parse_with_each_protocols_port() {
    let parsed = |text: &str| text.parse::<Address>().map(|address| address.to_string()).ok();
    assert_eq!(parsed("DDP://wled.local/").unwrap(), "ddp://wled.local:4048");
    assert_eq!(parsed("e131://127.0.0.1").unwrap(), "sacn://127.0.0.1:5568");
    assert_eq!(parsed("artnet://[::1]").unwrap(), "artnet://[::1]:6454");
    assert_eq!(parsed("ft://pi").unwrap(), "ft://pi:1337");
    assert_eq!(parsed("ft://[::1]:9").unwrap(), "ft://[::1]:9");
    for wrong in
        ["wled.local", "http://wled", "ddp://", "ddp://:4048", "ddp://a:0", "ddp://a:b", "ddp://a/b", "ddp://::1"]
    {
        assert_eq!(parsed(wrong), None, "{wrong}");
    }
}
