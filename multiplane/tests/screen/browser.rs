//! A built site in headless Chromium, served on 127.0.0.1 with a script of the test's added to its page.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, thread};

use crate::desktop::Process;

/// Runs before the game. What is logged or thrown comes back to the test, as does what is `sent`.
const PRELUDE: &str = "
    const send = body => fetch('/report', { method: 'POST', body });
    console.log = console.error = line => send(String(line));
    const canvas = () => document.getElementById('multiplane');
    const frames = async count => { while (count--) await new Promise(requestAnimationFrame); };
    const started = async () => { while (!document.title) await frames(1); await frames(10); };
    const key = (type, code) => canvas().dispatchEvent(new KeyboardEvent(type, { code, key: code }));
    const screenshot = async () => send(await new Promise(done => canvas().toBlob(done)));
";

pub struct Browser {
    reports: Receiver<Vec<u8>>,
    _chromium: Process,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn open(site: &Path, query: &str, script: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/?{query}", listener.local_addr().unwrap());
        let script = format!("<head><script>{PRELUDE}(async () => {{ {script} }})();</script>");
        let page = fs::read_to_string(site.join("index.html")).unwrap().replace("<head>", &script);
        let (site, (sender, reports)) = (site.to_owned(), mpsc::channel());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (site, page, sender) = (site.clone(), page.clone(), sender.clone());
                thread::spawn(move || answer(&stream, &site, &page, &sender));
            }
        });
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let chromium = Process::start(
            Command::new("chromium")
                .args(["--headless", "--disable-gpu", "--window-size=1000,800", "--no-first-run", "--disable-quic"])
                .args(["--disable-background-networking", "--disable-component-update", "--disable-sync"])
                .args(["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
                .args(is_root.then_some("--no-sandbox"))
                .args([format!("--user-data-dir={}", profile.path().display()), address])
                .stderr(Stdio::null()),
        );
        Self { reports, _chromium: chromium, _profile: profile }
    }

    pub fn next_report(&self) -> Vec<u8> {
        self.reports.recv_timeout(Duration::from_secs(120)).expect("a report from the page")
    }
}

fn answer(mut stream: &TcpStream, site: &Path, page: &str, reports: &Sender<Vec<u8>>) -> io::Result<()> {
    let mut request = BufReader::new(stream);
    let head: Vec<_> = request.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    request.read_exact(&mut body)?;
    let (kind, content) = match head.first().and_then(|line| line.split(' ').nth(1)) {
        Some("/game.js") => ("text/javascript", fs::read(site.join("game.js"))?),
        Some("/game_bg.wasm") => ("application/wasm", fs::read(site.join("game_bg.wasm"))?),
        Some("/report") => ("text/plain", reports.send(body).map(|()| Vec::new()).map_err(io::Error::other)?),
        _ => ("text/html", page.into()),
    };
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n", content.len())?;
    stream.write_all(&content)
}
